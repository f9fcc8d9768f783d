// Counts an object once, however many tiles saw it or a piece of it. Two tiles saw the same object
// if their boxes agree on the ground that both tiles cover. That holds as well for an object larger
// than the overlap, whose pieces hardly intersect as a whole.
#include <string.h>

#include "decode/decoder.h"

static const float agreeing_iou = 0.5F;

static void region_edges(tn_region region, float *edges) {
    edges[0] = (float)region.x;
    edges[1] = (float)region.y;
    edges[2] = (float)(region.x + region.width);
    edges[3] = (float)(region.y + region.height);
}

// The entry's tile and box, both carried a little past each seam that cuts the box, so that the
// pieces meet even where tiles do not overlap.
typedef struct piece {
    float tile[4], box[4];
    bool is_cut;
} piece;

static piece piece_of(const tnv_entry *entry, tn_region region) {
    piece result = {0};
    float whole[4];
    region_edges(region, whole);
    region_edges(entry->tile, result.tile);
    memcpy(result.box, entry->item.box, sizeof result.box);
    const float margin = 0.015F * (float)tnv_max(entry->tile.width, entry->tile.height);
    for (int i = 0; i < 4; i++) {
        const float outward = i < 2 ? -1.0F : 1.0F;
        if (result.tile[i] == whole[i] || (result.tile[i] - result.box[i]) * outward > margin)
            continue;
        result.box[i] = result.tile[i] += outward * margin;
        result.is_cut = true;
    }
    return result;
}

static bool agree(piece first, piece second) {
    for (int i = 0; i < 4; i++) {
        const float low = fmaxf(first.tile[i % 2], second.tile[i % 2]);
        const float high = fminf(first.tile[2 + i % 2], second.tile[2 + i % 2]);
        if (low >= high) return false;
        first.box[i] = fminf(fmaxf(first.box[i], low), high);
        second.box[i] = fminf(fmaxf(second.box[i], low), high);
    }
    return tnv_iou(first.box, second.box) > agreeing_iou;
}

// Entries by rank. A group is a ring, in which each names the next.
typedef struct grouping {
    tn_vision_results *results;
    int32_t *next;
    bool ignores_class;
} grouping;

static tnv_entry *entry_at(const grouping *groups, int32_t rank) {
    return &groups->results->entries.items[groups->results->order.items[rank].index];
}

// What one tile told apart stays apart. This also holds if the two are one group already.
static bool share_a_tile(const grouping *groups, int32_t first, int32_t second) {
    int32_t a = first, b = second;
    do {
        do {
            const tn_region one = entry_at(groups, a)->tile, other = entry_at(groups, b)->tile;
            if (one.x == other.x && one.y == other.y) return true;
        } while ((b = groups->next[b]) != second);
    } while ((a = groups->next[a]) != first);
    return false;
}

static bool are_near(tn_region a, tn_region b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

static void link_groups(const grouping *groups, int32_t count) {
    const tn_region region = groups->results->region;
    for (int32_t i = 0; i < count; i++) groups->next[i] = i;
    for (int32_t i = 0; i < count; i++) {
        const tnv_entry *first = entry_at(groups, i);
        const piece first_piece = piece_of(first, region);
        for (int32_t j = i + 1; j < count; j++) {
            const tnv_entry *second = entry_at(groups, j);
            if ((!groups->ignores_class && first->item.class_id != second->item.class_id) ||
                !are_near(first->tile, second->tile) ||
                !agree(first_piece, piece_of(second, region)) || share_a_tile(groups, i, j))
                continue;
            const int32_t after = groups->next[i]; // swapping the links joins two rings
            groups->next[i] = groups->next[j];
            groups->next[j] = after;
        }
    }
}

static void paint_mask(tn_vision_results *results, const tnv_entry *part, tnv_entry *whole) {
    const tn_region from = part->item.mask_region, to = whole->item.mask_region;
    const uint8_t *source = results->masks.items + part->mask;
    for (int32_t y = from.y; y < from.y + from.height; y++, source += from.width) {
        if (y < to.y || y >= to.y + to.height) continue;
        uint8_t *row = results->masks.items + whole->mask + (int64_t)(y - to.y) * to.width;
        for (int32_t x = tnv_max(from.x, to.x); x < tnv_min(from.x + from.width, to.x + to.width);
             x++) {
            whole->item.pixel_count += source[x - from.x] > row[x - to.x];
            row[x - to.x] |= source[x - from.x];
        }
    }
}

// Stretches the rectangle `whole` along its own sides until it holds the corners `part`.
static void cover_corners(const float *part, float *whole) {
    for (size_t side = 0; side < 4; side++) {
        float *start = whole + 2 * side, *end = whole + 2 * ((side + 1) % 4);
        const float *behind = whole + 2 * ((side + 3) % 4);
        const float x = start[0] - behind[0], y = start[1] - behind[1], length = x * x + y * y;
        float reach = 0;
        for (size_t i = 0; i < 8 && length > 0; i += 2)
            reach =
                fmaxf(reach, ((part[i] - start[0]) * x + (part[i + 1] - start[1]) * y) / length);
        start[0] += reach * x;
        start[1] += reach * y;
        end[0] += reach * x;
        end[1] += reach * y;
    }
}

// Joins the pieces of an object that no tile saw whole, into the best of them.
static tn_status unite(const grouping *groups, tn_vision_task task, int32_t best) {
    tn_vision_results *results = groups->results;
    tnv_entry whole = *entry_at(groups, best);
    for (int32_t rank = groups->next[best]; rank != best; rank = groups->next[rank]) {
        const tnv_entry *part = entry_at(groups, rank);
        for (int i = 0; i < 4; i++)
            whole.item.box[i] = (i < 2 ? fminf : fmaxf)(whole.item.box[i], part->item.box[i]);
        cover_corners(part->item.corners, whole.item.corners);
        for (size_t i = 0; i < (size_t)results->summary.keypoint_count; i++) {
            tn_keypoint *kept = &results->keypoints.items[whole.keypoints + i];
            const tn_keypoint *other = &results->keypoints.items[part->keypoints + i];
            if (other->score > kept->score) *kept = *other;
        }
    }
    if (task == TN_VISION_SEGMENT) {
        TNV_TRY(tnv_begin_mask(results, whole.item.box, &whole));
        int32_t rank = best;
        do paint_mask(results, entry_at(groups, rank), &whole);
        while ((rank = groups->next[rank]) != best);
    }
    *entry_at(groups, best) = whole;
    return TN_OK;
}

// Leaves the group's object in its best entry, with that entry's class and score.
static tn_status merge_group(const grouping *groups, tn_vision_task task, int32_t best) {
    if (groups->next[best] == best) return TN_OK;
    int32_t rank = best, uncut = INT32_MAX;
    do {
        if (!piece_of(entry_at(groups, rank), groups->results->region).is_cut)
            uncut = tnv_min(uncut, rank);
    } while ((rank = groups->next[rank]) != best);
    if (uncut == INT32_MAX) return unite(groups, task, best);
    tnv_entry *entry = entry_at(groups, best);
    const tn_vision_item scored = entry->item;
    *entry = *entry_at(groups, uncut);
    entry->item.class_id = scored.class_id;
    entry->item.score = scored.score;
    return TN_OK;
}

tn_status tnv_join_seams(tnv_decoder *decoder, tn_vision_results *results) {
    const tnv_recipe *recipe = decoder->recipe;
    const int32_t count = (int32_t)results->order.count;
    TNV_TRY(TNV_RESERVE(&decoder->tallies, results->order.count));
    const grouping groups = {results, decoder->tallies.items,
                             recipe->options.nms_mode == TNV_NMS_AGNOSTIC};
    link_groups(&groups, count);
    size_t kept = 0;
    for (int32_t best = 0; best < count; best++) {
        if (groups.next[best] < 0) continue;
        TNV_TRY(merge_group(&groups, recipe->info.task, best));
        results->order.items[kept++] = results->order.items[best];
        for (int32_t rank = best; groups.next[rank] >= 0;) {
            const int32_t after = groups.next[rank];
            groups.next[rank] = -1;
            rank = after;
        }
    }
    results->order.count = kept;
    return TN_OK;
}
