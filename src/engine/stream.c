// Streams and events.
#include "engine/device.h"

static tn_status wrap_stream(tn_device *device, tn_native_stream *native, bool adopted,
                             tn_stream **out) {
    tn_stream *stream = tn_zalloc(sizeof *stream);
    if (!stream) return tn_out_of_memory("a stream");
    stream->device = tn_device_hold(device);
    stream->native = native;
    stream->adopted = adopted;
    *out = stream;
    return TN_OK;
}

tn_status tn_stream_create(tn_device *device, tn_stream **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    tn_native_stream *native = NULL;
    TN_TRY(TN_ON_DEVICE(device, stream_create, &native));
    const tn_status status = wrap_stream(device, native, false, out);
    if (status != TN_OK) TN_ON_DEVICE(device, stream_destroy, native);
    return status;
}

tn_status tn_stream_adopt(tn_device *device, void *native, tn_stream **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    if (device->kind != TN_BACKEND_CUDA)
        return tn_fail(TN_UNSUPPORTED, "only a CUDA stream can be adopted");
    return wrap_stream(device, native, true, out);
}

void *tn_stream_native(const tn_stream *stream) {
    return stream && stream->device->kind == TN_BACKEND_CUDA ? stream->native : NULL;
}

void tn_stream_destroy(tn_stream *stream) {
    if (!stream || !tn_holds_drop(&stream->holds)) return;
    if (!stream->adopted) TN_ON_DEVICE(stream->device, stream_destroy, stream->native);
    tn_device_destroy(stream->device);
    tn_free(stream);
}

tn_status tn_event_create(tn_device *device, tn_event **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(device);
    tn_event *event = tn_zalloc(sizeof *event);
    if (!event) return tn_out_of_memory("an event");
    const tn_status status = TN_ON_DEVICE(device, event_create, &event->native);
    if (status != TN_OK) {
        tn_free(event);
        return status;
    }
    event->device = tn_device_hold(device);
    *out = event;
    return TN_OK;
}

void tn_event_destroy(tn_event *event) {
    if (!event) return;
    TN_ON_DEVICE(event->device, event_destroy, event->native);
    tn_device_destroy(event->device);
    tn_free(event);
}

tn_status tn_event_record(tn_event *event, tn_stream *stream) {
    TN_REQUIRE(event);
    TN_TRY(tn_stream_check(event->device, stream));
    TN_TRY(TN_ON_DEVICE(event->device, event_record, event->native, tn_stream_handle(stream)));
    event->recorded = true;
    return TN_OK;
}

tn_status tn_stream_wait(tn_stream *stream, tn_event *event) {
    TN_REQUIRE(event);
    TN_TRY(tn_stream_check(event->device, stream));
    if (!event->recorded) return TN_OK;
    return TN_ON_DEVICE(event->device, stream_await, tn_stream_handle(stream), event->native);
}

tn_status tn_event_synchronize(tn_event *event) {
    TN_REQUIRE(event);
    return event->recorded ? TN_ON_DEVICE(event->device, event_finish, event->native) : TN_OK;
}

tn_status tn_event_elapsed(tn_event *start, tn_event *end, float *milliseconds) {
    TN_REQUIRE(start);
    TN_REQUIRE(end);
    TN_REQUIRE(milliseconds);
    if (start->device->kind != end->device->kind || start->device->index != end->device->index)
        return tn_fail(TN_INVALID_ARGUMENT, "the events belong to different devices");
    if (!start->recorded || !end->recorded)
        return tn_fail(TN_INVALID_STATE, "an event was never recorded");
    TN_TRY(tn_event_synchronize(start));
    TN_TRY(tn_event_synchronize(end));
    return TN_ON_DEVICE(start->device, event_elapsed, start->native, end->native, milliseconds);
}
