// Counts an object once, however many tiles saw it or a piece of it. Two tiles saw the same object
// if their boxes agree on the ground that both tiles cover. That holds as well for an object larger
// than the overlap, whose pieces hardly intersect as a whole.
#include <stdlib.h>
#include <string.h>

#include "decode/decoder.h"

static const float agreeing_iou = 0.5F, contained_share = 0.7F;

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
        if (result.tile[i] == whole[i] || fabsf(result.tile[i] - result.box[i]) > margin) continue;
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

static bool are_of_a_kind(const grouping *groups, const tnv_entry *first, const tnv_entry *second) {
    return groups->ignores_class || first->item.class_id == second->item.class_id;
}

static bool are_neighbours(tn_region a, tn_region b) {
    return abs(a.x - b.x) <= a.width && abs(a.y - b.y) <= a.height;
}

// Swapping their links makes one ring of two.
static void join_rings(const grouping *groups, int32_t first, int32_t second) {
    const int32_t after = groups->next[first];
    groups->next[first] = groups->next[second];
    groups->next[second] = after;
}

static void link_agreeing(const grouping *groups, int32_t count) {
    const tn_region region = groups->results->region;
    for (int32_t i = 0; i < count; i++) {
        const tnv_entry *first = entry_at(groups, i);
        const piece first_piece = piece_of(first, region);
        for (int32_t j = i + 1; j < count; j++) {
            const tnv_entry *second = entry_at(groups, j);
            if (are_of_a_kind(groups, first, second) && are_neighbours(first->tile, second->tile) &&
                agree(first_piece, piece_of(second, region)) && !share_a_tile(groups, i, j))
                join_rings(groups, i, j);
        }
    }
}

// A tile that sees only an arm may take it for a whole person. Such a piece still ends at the seam
// when the others have been joined, and lies within an object that crosses it.
static void link_fragments(const grouping *groups, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const tnv_entry *fragment = entry_at(groups, i);
        const piece own = piece_of(fragment, groups->results->region);
        for (int32_t j = 0; j < count && own.is_cut && groups->next[i] == i; j++) {
            const float *box = entry_at(groups, j)->item.box;
            if (j != i && are_of_a_kind(groups, fragment, entry_at(groups, j)) &&
                tnv_share_inside(fragment->item.box, box) > contained_share &&
                tnv_share_inside(box, own.tile) < 1)
                join_rings(groups, i, j);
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

// Joins the pieces of an object into the best of them.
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

// Takes the object from a tile that saw it whole, if one did, with the best entry's class and
// score.
static tn_status choose_or_unite(const grouping *groups, tn_vision_task task, int32_t best) {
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

// One round: makes groups with `link`, and leaves of each what `merge` puts in its best entry.
static tn_status regroup(const grouping *groups, void (*link)(const grouping *, int32_t),
                         tn_status (*merge)(const grouping *, tn_vision_task, int32_t)) {
    tn_vision_results *results = groups->results;
    const int32_t count = (int32_t)results->order.count;
    for (int32_t i = 0; i < count; i++) groups->next[i] = i;
    link(groups, count);
    size_t kept = 0;
    for (int32_t best = 0; best < count; best++) {
        if (groups->next[best] < 0) continue;
        if (groups->next[best] != best) TNV_TRY(merge(groups, results->summary.task, best));
        results->order.items[kept++] = results->order.items[best];
        for (int32_t rank = best; groups->next[rank] >= 0;) {
            const int32_t after = groups->next[rank];
            groups->next[rank] = -1;
            rank = after;
        }
    }
    results->order.count = kept;
    return TN_OK;
}

tn_status tnv_join_seams(tnv_decoder *decoder, tn_vision_results *results) {
    TNV_TRY(TNV_RESERVE(&decoder->tallies, results->order.count));
    const grouping groups = {results, decoder->tallies.items,
                             decoder->recipe->options.nms_mode == TNV_NMS_AGNOSTIC};
    TNV_TRY(regroup(&groups, link_agreeing, choose_or_unite));
    return regroup(&groups, link_fragments, unite);
}
