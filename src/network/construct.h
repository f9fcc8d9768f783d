// What the files that build a network by hand share.
#ifndef TN_NETWORK_CONSTRUCT_H
#define TN_NETWORK_CONSTRUCT_H

#include "network/network.h"

// The network that is no subgraph: it has the arena, the opsets and the metadata.
tn_network *tn_network_root(tn_network *network);

// Readies a network for a change, unless it may have no more.
tn_status tn_network_begin_change(tn_network *network);

// Whether the network or one around it defines `name`. A change must have begun.
bool tn_network_knows(const tn_network *network, const char *name);

// Each fails with TN_INVALID_ARGUMENT unless the name is so.
tn_status tn_network_expect_known(const tn_network *network, const char *name);
tn_status tn_network_expect_new(const tn_network *network, const char *name);

// Copies into the root's arena; null text becomes "".
tn_status tn_network_copy_text(tn_network *network, const char *text, const char **out);
tn_status tn_network_copy_tensor(tn_network *network, const tn_host_tensor *tensor,
                                 tn_onnx_tensor *out);

#endif
