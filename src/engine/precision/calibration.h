// The scales of one network's tensors.
#ifndef TN_ENGINE_PRECISION_CALIBRATION_H
#define TN_ENGINE_PRECISION_CALIBRATION_H

#include "engine/config.h"
#include "tenon/precision.h"

struct tn_calibration {
    const char *heading;  // of its cache
    uint32_t fingerprint; // of its network; 0 if another tool made it
    TN_LIST(tn_tensor_range) ranges;
    tn_arena strings;
};

// Tells networks apart by their nodes and weights. Never 0, and the bits of an ordinary float.
uint32_t tn_network_fingerprint(const tn_network *network);

// Fails if the settings' calibration or layer rules do not belong to the network, and with
// TN_INVALID_STATE if they ask for INT8 and there are no scales.
tn_status tn_check_precision(const tn_network *network, const tn_settings *settings);

#endif
