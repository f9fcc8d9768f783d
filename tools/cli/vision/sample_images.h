// Images as sample data, prepared just as `tenon vision` would prepare them.
#ifndef TENON_CLI_VISION_SAMPLE_IMAGES_H
#define TENON_CLI_VISION_SAMPLE_IMAGES_H

#include "samples.h"

// Fills in the files, the batch count and the recipe, if the folder holds images.
tn_status cli_list_sample_images(cli_samples *samples);

// A last batch that would be short is filled up from the first images.
tn_status cli_load_sample_images(cli_samples *samples, size_t index);

#endif
