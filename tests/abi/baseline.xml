<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='type_of_tn_add_activation' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_attention' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_cache_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_cast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_concatenation' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_convolution' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_cumulative_sum' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_deconvolution' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_dequantize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_dynamic_quantize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_einsum' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_elementwise' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_fill' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_fully_connected' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_gather' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_grid_sample' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_group_normalization' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_identity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_if' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_layer_normalization' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_loop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_lrn' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_matrix_multiply' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_nms' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_non_zero' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_one_hot' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_padding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_parametric_relu' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_pooling' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_quantize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_ragged_softmax' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_reduce' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_reshape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_resize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_reverse_sequence' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_rotary_embedding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_scale' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_scatter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_select' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_slice' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_softmax' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_squeeze' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_top_k' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_transpose' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_unary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_add_unsqueeze' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_allocator_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_allocator_handlers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_allocator_handlers_allocate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_allocator_handlers_deallocate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_allocator_handlers_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_backend_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_backend_resolve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_build' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_progress' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bridge_visitor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_architecture_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_architectures' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_cache_folder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_device_index' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_precision' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_thread_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_build_options_workspace_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_build' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_calibrate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_limit_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_set_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_builder_set_error_recorder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_bytes_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_options_method' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_options_percentile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_options_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_calibration_serialize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_fire_test_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_get_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_set_finalizer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_borrowers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_failures' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_invocations' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_last_message' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_last_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_callback_state_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_check_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_has_monitor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_mark_debug_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_calibration' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_layer_precision' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_metadata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_monitor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_shape_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_tensor_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_config_set_timing_cache' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_enqueue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_get_address' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_get_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_has_profiler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_inspect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_own_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_report_to_profiler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_scratch_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_address' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_cancelled' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_debug_listener' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_debug_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_enqueue_emits_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_error_recorder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_input_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_output_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_profiler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_set_scratch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_context_synchronize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_convert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_listener_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_data' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_dtype' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_on_host' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_stream' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_debug_tensor_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_allocate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_get_properties' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_is_lost' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_architecture' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_free_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_index' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_processors' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_properties_total_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_device_synchronize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_dtype_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_dtype_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_inspect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_output_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_plan' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_profile_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_refit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_set_error_recorder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_shape_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_visit_weights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_engine_was_rebuilt' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cpu_cores' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cpu_features' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cpu_isa' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cuda_device_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cuda_driver_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_cuda_problem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_nvrtc_problem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_nvrtc_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_probe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_environment_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_error_recorder_clear' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_error_recorder_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_error_recorder_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_error_recorder_get' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_error_recorder_overflowed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_event_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_event_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_event_elapsed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_event_record' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_event_synchronize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_field' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_field_find' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_file_is_plan' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_bit_depth' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_chroma' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_height' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_on_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_pixels' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_row_stride' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_frame_width' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_host_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_kernel_compile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_kernel_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_kernel_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_kernel_launch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_kernel_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_keypoint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_last_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_launch_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_launch_shape_block' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_launch_shape_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_launch_shape_shared_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_launch_shape_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_length_apply' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_length_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_length_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_logger_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_logger_set_threshold' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_monitor_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_add_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_add_node' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_add_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_add_weights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_create_subgraph' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_get_origin' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_load_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_mark_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_metadata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_metadata_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_operator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_operator_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_description' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_graph_description' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_graph_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_producer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_origin_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_output_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_set_metadata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_network_unsupported' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_attribute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_attribute_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_attributes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_domain_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_op_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_output_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_outputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_node_info_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support_first_opset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support_last_opset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_support_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use_opset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_operator_use_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_allocator_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_handlers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_handlers_notify_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_handlers_reallocate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_handlers_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_alignment' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_current' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_stream' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_output_request_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_crop_x' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_crop_y' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_pad_x' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_pad_y' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_resized_height' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_resized_width' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_placement_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_data' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_find_metadata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_inspect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_load_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_metadata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_metadata_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plan_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_field_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_fields' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_output_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_outputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_stream' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_call_workspace' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_infer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_launch_cuda' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_load_library' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_register' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_run_cpu' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_field_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_fields' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_inputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_output_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_outputs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_signature_workspace' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_user' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_plugin_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_profiler_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_parent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_parent_length' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_phase' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_phase_length' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_step' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_step_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_progress_event_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_reader_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options_backend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options_device_index' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_options_thread_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_set_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_runtime_set_error_recorder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_samples_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_set_last_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_shape_elements' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_status_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_stream_adopt' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_stream_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_stream_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_stream_native' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_stream_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_string_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_supported_operator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_supported_operator_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_file_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_file_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_file_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_dim_names' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_dtype' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_is_shape_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_layout' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensor_info_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_tensorrt_probe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_timing_cache_combine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_timing_cache_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_timing_cache_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_timing_cache_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_timing_cache_serialize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_check_option' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_create_detached' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_decode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_get_kernels' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_get_label' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_get_output_role' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_get_setting' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_batch_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_class_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_input_height' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_input_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_input_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_input_width' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_keypoint_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_processes_on_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_info_task' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_box' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_class_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_corners' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_keypoints' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_label' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_mask' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_mask_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_mask_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_model_angle' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_model_box' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_model_keypoints' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_model_row' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_pixel_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_item_score' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_option' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_option_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_place' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_preprocess' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_read_tensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_results_class_row' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_results_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_results_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_results_item' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_results_summary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_class_map' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_frame_height' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_frame_width' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_grid_box' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_grid_height' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_grid_width' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_inference_ms' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_item_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_keypoint_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_postprocess_ms' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_preprocess_ms' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_task' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_vision_summary_truncated' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_counts_padding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_dilation' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_groups' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_pad_after' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_pad_before' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_padding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_rank' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_stride' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_window_options_struct_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tn_writer_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_CLIP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_ELU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_GELU_ERF' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_GELU_TANH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_HARD_SIGMOID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_LEAKY_RELU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_RELU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_SCALED_TANH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_SELU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_SIGMOID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_SOFTPLUS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_SOFTSIGN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_TANH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ACTIVATION_THRESHOLDED_RELU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_FLOAT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_FLOATS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_GRAPH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_INT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_INTS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_STRING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_STRINGS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ATTRIBUTE_TENSOR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BACKEND_AUTO' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BACKEND_CPU' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BACKEND_CUDA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BACKEND_TENSORRT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BFLOAT16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BOOL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_LEAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_NO_CACHE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_NO_FALLBACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_NO_REWRITES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_NO_WINOGRAD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_BUILD_PREFER_LEAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_CALIBRATE_ENTROPY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_CALIBRATE_MIN_MAX' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_CALIBRATE_PERCENTILE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_CANCELLED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_DEVICE_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_DTYPE_NONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_AND' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_DIV' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_EQUAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_FLOOR_DIV' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_GREATER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_LESS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_MAX' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_MIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_OR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_POW' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_PRODUCT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_SUB' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_SUM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_ELEMENTWISE_XOR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FIELD_FLOATS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FIELD_INTEGERS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FIELD_TEXT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FLOAT16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FLOAT32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_FLOAT64' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INDEX_ELEMENTS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INDEX_SLICES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INDEX_TUPLES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INT16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INT32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INT64' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INT8' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INTERNAL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INTERPOLATE_CUBIC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INTERPOLATE_LINEAR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INTERPOLATE_NEAREST' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INVALID_ARGUMENT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INVALID_MODEL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_INVALID_STATE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_IO_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LAYOUT_CHANNELS_LAST' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LAYOUT_LINEAR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_ADD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_CEIL_DIVIDE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_FLOOR_DIVIDE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_MAX' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_MIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_MULTIPLY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LENGTH_SUBTRACT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LEVEL_0' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LEVEL_5' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LEVEL_DEFAULT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_LIMIT_EXCEEDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_MAX_RANK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_MEMORY_DEVICE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_MEMORY_PINNED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_MISSING_OPTION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OUTSIDE_CLAMP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OUTSIDE_FILL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OUTSIDE_REFLECT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OUTSIDE_WRAP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_OUT_OF_MEMORY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PADDING_EXPLICIT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PADDING_ROUND_UP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PADDING_SAME_LOWER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PADDING_SAME_UPPER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PHASE_FINISH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PHASE_START' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_BGR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_BGRA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_MONO16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_MONO8' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_NV12' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_RGB' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PIXEL_RGBA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PRECISION_BF16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PRECISION_FP16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PRECISION_FP32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PRECISION_INT8' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_PRECISION_TF32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_REDUCE_MAX' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_REDUCE_MEAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_REDUCE_MIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_REDUCE_PRODUCT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_REDUCE_SUM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_RESIZE_ALIGN_CORNERS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_RESIZE_ASYMMETRIC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_RESIZE_HALF_PIXEL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_RUNTIME_STRICT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_SEVERITY_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_SEVERITY_INFO' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_SEVERITY_INTERNAL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_SEVERITY_VERBOSE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_SEVERITY_WARNING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_STEP_COMPLETE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UINT16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UINT32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UINT64' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UINT8' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ABS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ACOS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ACOSH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ASIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ASINH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ATAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ATANH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_CEIL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_COS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_COSH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ERF' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_EXP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_FLOOR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_IS_INF' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_IS_NAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_LOG' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_NEG' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_NOT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_RECIPROCAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_ROUND' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_SIGN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_SIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_SINH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_SQRT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNARY_TAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNAVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_CLASSIFY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_DETECT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_FROM_CALLER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_FROM_DEFAULT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_FROM_METADATA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_FROM_PLAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_FROM_SHAPES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_ORIENTED_BOXES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_POSE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_SEGMENT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_TN_VISION_SEMANTIC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_allocator_handlers_allocate' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_allocator_handlers_deallocate' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_allocator_handlers_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_architecture_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_architectures' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_backend' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_cache_folder' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_device_index' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_level' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_precision' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_thread_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_build_options_workspace_limit' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_calibration_options_method' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_calibration_options_percentile' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_calibration_options_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_borrowers' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_failures' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_invocations' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_last_message' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_last_status' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_callback_state_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_data' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_dtype' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_on_host' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_shape' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_stream' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_debug_tensor_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_architecture' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_backend' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_free_memory' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_index' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_processors' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_device_properties_total_memory' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cpu_cores' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cpu_features' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cpu_isa' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cuda_device_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cuda_driver_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_cuda_problem' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_nvrtc_problem' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_nvrtc_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_environment_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_bit_depth' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_chroma' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_format' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_height' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_on_device' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_pixels' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_region' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_row_stride' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_frame_width' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_launch_shape_block' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_launch_shape_grid' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_launch_shape_shared_bytes' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_launch_shape_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_description' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_domain' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_graph_description' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_graph_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_producer' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_network_origin_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_attribute_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_attributes' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_domain' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_domain_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_input_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_inputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_op_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_output_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_outputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_node_info_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_support_domain' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_support_first_opset' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_support_last_opset' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_support_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_support_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_use_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_use_domain' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_use_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_use_opset' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_operator_use_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_handlers_notify_shape' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_handlers_reallocate' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_handlers_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_alignment' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_current' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_stream' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_output_request_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_crop_x' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_crop_y' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_pad_x' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_pad_y' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_resized_height' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_resized_width' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_placement_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_device' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_field_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_fields' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_input_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_inputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_output_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_outputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_stream' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_call_workspace' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_domain' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_infer' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_launch_cuda' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_run_cpu' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_field_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_fields' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_input_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_inputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_output_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_outputs' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_signature_workspace' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_user' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_plugin_version' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_kind' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_parent' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_parent_length' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_phase' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_phase_length' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_step' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_step_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_progress_event_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_runtime_options_backend' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_runtime_options_device_index' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_runtime_options_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_runtime_options_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_runtime_options_thread_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_dim_names' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_dtype' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_is_shape_tensor' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_layout' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_name' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_shape' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_tensor_info_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_batch_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_class_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_input_height' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_input_shape' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_input_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_input_width' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_keypoint_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_processes_on_device' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_info_task' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_box' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_class_id' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_corners' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_keypoints' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_label' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_mask_grid' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_mask_region' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_model_angle' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_model_box' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_model_keypoints' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_model_row' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_pixel_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_item_score' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_class_map' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_frame_height' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_frame_width' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_grid_box' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_grid_height' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_grid_width' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_inference_ms' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_item_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_keypoint_count' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_postprocess_ms' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_preprocess_ms' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_task' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_vision_summary_truncated' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_counts_padding' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_dilation' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_groups' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_pad_after' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_pad_before' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_padding' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_rank' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_stride' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='value_of_tn_window_options_struct_size' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='probe.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-1'/>
    <type-decl name='char' size-in-bits='8' id='type-id-2'/>
    <array-type-def dimensions='1' type-id='type-id-2' size-in-bits='8192' id='type-id-3'>
      <subrange length='1024' type-id='type-id-4' id='type-id-5'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-2' size-in-bits='2016' id='type-id-6'>
      <subrange length='252' type-id='type-id-4' id='type-id-7'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-2' size-in-bits='2048' id='type-id-8'>
      <subrange length='256' type-id='type-id-4' id='type-id-9'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-2' size-in-bits='256' id='type-id-10'>
      <subrange length='32' type-id='type-id-4' id='type-id-11'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-2' size-in-bits='4096' id='type-id-12'>
      <subrange length='512' type-id='type-id-4' id='type-id-13'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-14' size-in-bits='512' id='type-id-15'>
      <subrange length='8' type-id='type-id-4' id='type-id-16'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-17' size-in-bits='512' id='type-id-18'>
      <subrange length='8' type-id='type-id-4' id='type-id-16'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='type-id-19'/>
    <enum-decl name='enum_TN_ACTIVATION_CLIP' id='type-id-20'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_CLIP' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_ELU' id='type-id-22'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_ELU' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_GELU_ERF' id='type-id-23'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_GELU_ERF' value='12'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_GELU_TANH' id='type-id-24'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_GELU_TANH' value='13'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_HARD_SIGMOID' id='type-id-25'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_HARD_SIGMOID' value='9'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_LEAKY_RELU' id='type-id-26'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_LEAKY_RELU' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_RELU' id='type-id-27'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_RELU' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_SCALED_TANH' id='type-id-28'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_SCALED_TANH' value='10'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_SELU' id='type-id-29'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_SELU' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_SIGMOID' id='type-id-30'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_SIGMOID' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_SOFTPLUS' id='type-id-31'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_SOFTPLUS' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_SOFTSIGN' id='type-id-32'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_SOFTSIGN' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_TANH' id='type-id-33'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_TANH' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_ACTIVATION_THRESHOLDED_RELU' id='type-id-34'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ACTIVATION_THRESHOLDED_RELU' value='11'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_FLOAT' id='type-id-35'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_FLOAT' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_FLOATS' id='type-id-36'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_FLOATS' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_GRAPH' id='type-id-37'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_GRAPH' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_INT' id='type-id-38'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_INT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_INTS' id='type-id-39'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_INTS' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_STRING' id='type-id-40'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_STRING' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_STRINGS' id='type-id-41'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_STRINGS' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_ATTRIBUTE_TENSOR' id='type-id-42'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ATTRIBUTE_TENSOR' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_BACKEND_AUTO' id='type-id-43'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BACKEND_AUTO' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_BACKEND_CPU' id='type-id-44'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BACKEND_CPU' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_BACKEND_CUDA' id='type-id-45'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BACKEND_CUDA' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_BACKEND_TENSORRT' id='type-id-46'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BACKEND_TENSORRT' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_BFLOAT16' id='type-id-47'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BFLOAT16' value='16'/>
    </enum-decl>
    <enum-decl name='enum_TN_BOOL' id='type-id-48'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BOOL' value='9'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_LEAN' id='type-id-49'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_LEAN' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_NO_CACHE' id='type-id-50'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_NO_CACHE' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_NO_FALLBACK' id='type-id-51'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_NO_FALLBACK' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_NO_REWRITES' id='type-id-52'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_NO_REWRITES' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_NO_WINOGRAD' id='type-id-53'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_NO_WINOGRAD' value='32'/>
    </enum-decl>
    <enum-decl name='enum_TN_BUILD_PREFER_LEAN' id='type-id-54'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_BUILD_PREFER_LEAN' value='16'/>
    </enum-decl>
    <enum-decl name='enum_TN_CALIBRATE_ENTROPY' id='type-id-55'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_CALIBRATE_ENTROPY' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_CALIBRATE_MIN_MAX' id='type-id-56'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_CALIBRATE_MIN_MAX' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_CALIBRATE_PERCENTILE' id='type-id-57'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_CALIBRATE_PERCENTILE' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_CANCELLED' id='type-id-58'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_CANCELLED' value='9'/>
    </enum-decl>
    <enum-decl name='enum_TN_DEVICE_ERROR' id='type-id-59'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_DEVICE_ERROR' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_DTYPE_NONE' id='type-id-60'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_DTYPE_NONE' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_AND' id='type-id-61'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_AND' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_DIV' id='type-id-62'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_DIV' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_EQUAL' id='type-id-63'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_EQUAL' value='11'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_FLOOR_DIV' id='type-id-64'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_FLOOR_DIV' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_GREATER' id='type-id-65'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_GREATER' value='12'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_LESS' id='type-id-66'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_LESS' value='13'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_MAX' id='type-id-67'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_MAX' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_MIN' id='type-id-68'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_MIN' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_OR' id='type-id-69'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_OR' value='9'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_POW' id='type-id-70'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_POW' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_PRODUCT' id='type-id-71'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_PRODUCT' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_SUB' id='type-id-72'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_SUB' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_SUM' id='type-id-73'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_SUM' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_ELEMENTWISE_XOR' id='type-id-74'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_ELEMENTWISE_XOR' value='10'/>
    </enum-decl>
    <enum-decl name='enum_TN_FIELD_FLOATS' id='type-id-75'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FIELD_FLOATS' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_FIELD_INTEGERS' id='type-id-76'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FIELD_INTEGERS' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_FIELD_TEXT' id='type-id-77'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FIELD_TEXT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_FLOAT16' id='type-id-78'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FLOAT16' value='10'/>
    </enum-decl>
    <enum-decl name='enum_TN_FLOAT32' id='type-id-79'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FLOAT32' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_FLOAT64' id='type-id-80'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_FLOAT64' value='11'/>
    </enum-decl>
    <enum-decl name='enum_TN_INDEX_ELEMENTS' id='type-id-81'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INDEX_ELEMENTS' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_INDEX_SLICES' id='type-id-82'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INDEX_SLICES' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_INDEX_TUPLES' id='type-id-83'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INDEX_TUPLES' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_INT16' id='type-id-84'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INT16' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_INT32' id='type-id-85'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INT32' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_INT64' id='type-id-86'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INT64' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_INT8' id='type-id-87'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INT8' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_INTERNAL_ERROR' id='type-id-88'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INTERNAL_ERROR' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_INTERPOLATE_CUBIC' id='type-id-89'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INTERPOLATE_CUBIC' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_INTERPOLATE_LINEAR' id='type-id-90'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INTERPOLATE_LINEAR' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_INTERPOLATE_NEAREST' id='type-id-91'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INTERPOLATE_NEAREST' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_INVALID_ARGUMENT' id='type-id-92'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INVALID_ARGUMENT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_INVALID_MODEL' id='type-id-93'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INVALID_MODEL' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_INVALID_STATE' id='type-id-94'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_INVALID_STATE' value='10'/>
    </enum-decl>
    <enum-decl name='enum_TN_IO_ERROR' id='type-id-95'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_IO_ERROR' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_LAYOUT_CHANNELS_LAST' id='type-id-96'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LAYOUT_CHANNELS_LAST' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_LAYOUT_LINEAR' id='type-id-97'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LAYOUT_LINEAR' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_ADD' id='type-id-98'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_ADD' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_CEIL_DIVIDE' id='type-id-99'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_CEIL_DIVIDE' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_FLOOR_DIVIDE' id='type-id-100'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_FLOOR_DIVIDE' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_MAX' id='type-id-101'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_MAX' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_MIN' id='type-id-102'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_MIN' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_MULTIPLY' id='type-id-103'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_MULTIPLY' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_LENGTH_SUBTRACT' id='type-id-104'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LENGTH_SUBTRACT' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_LEVEL_0' id='type-id-105'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LEVEL_0' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_LEVEL_5' id='type-id-106'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LEVEL_5' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_LEVEL_DEFAULT' id='type-id-107'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LEVEL_DEFAULT' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_LIMIT_EXCEEDED' id='type-id-108'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_LIMIT_EXCEEDED' value='11'/>
    </enum-decl>
    <enum-decl name='enum_TN_MAX_RANK' id='type-id-109'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_MAX_RANK' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_MEMORY_DEVICE' id='type-id-110'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_MEMORY_DEVICE' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_MEMORY_PINNED' id='type-id-111'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_MEMORY_PINNED' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_MISSING_OPTION' id='type-id-112'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_MISSING_OPTION' value='12'/>
    </enum-decl>
    <enum-decl name='enum_TN_OK' id='type-id-113'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OK' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_OUTSIDE_CLAMP' id='type-id-114'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OUTSIDE_CLAMP' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_OUTSIDE_FILL' id='type-id-115'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OUTSIDE_FILL' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_OUTSIDE_REFLECT' id='type-id-116'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OUTSIDE_REFLECT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_OUTSIDE_WRAP' id='type-id-117'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OUTSIDE_WRAP' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_OUT_OF_MEMORY' id='type-id-118'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_OUT_OF_MEMORY' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_PADDING_EXPLICIT' id='type-id-119'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PADDING_EXPLICIT' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_PADDING_ROUND_UP' id='type-id-120'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PADDING_ROUND_UP' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_PADDING_SAME_LOWER' id='type-id-121'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PADDING_SAME_LOWER' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_PADDING_SAME_UPPER' id='type-id-122'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PADDING_SAME_UPPER' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_PHASE_FINISH' id='type-id-123'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PHASE_FINISH' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_PHASE_START' id='type-id-124'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PHASE_START' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_BGR' id='type-id-125'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_BGR' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_BGRA' id='type-id-126'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_BGRA' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_MONO16' id='type-id-127'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_MONO16' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_MONO8' id='type-id-128'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_MONO8' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_NV12' id='type-id-129'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_NV12' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_RGB' id='type-id-130'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_RGB' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_PIXEL_RGBA' id='type-id-131'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PIXEL_RGBA' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_PRECISION_BF16' id='type-id-132'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PRECISION_BF16' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_PRECISION_FP16' id='type-id-133'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PRECISION_FP16' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_PRECISION_FP32' id='type-id-134'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PRECISION_FP32' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_PRECISION_INT8' id='type-id-135'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PRECISION_INT8' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_PRECISION_TF32' id='type-id-136'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_PRECISION_TF32' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_REDUCE_MAX' id='type-id-137'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_REDUCE_MAX' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_REDUCE_MEAN' id='type-id-138'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_REDUCE_MEAN' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_REDUCE_MIN' id='type-id-139'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_REDUCE_MIN' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_REDUCE_PRODUCT' id='type-id-140'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_REDUCE_PRODUCT' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_REDUCE_SUM' id='type-id-141'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_REDUCE_SUM' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_RESIZE_ALIGN_CORNERS' id='type-id-142'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_RESIZE_ALIGN_CORNERS' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_RESIZE_ASYMMETRIC' id='type-id-143'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_RESIZE_ASYMMETRIC' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_RESIZE_HALF_PIXEL' id='type-id-144'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_RESIZE_HALF_PIXEL' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_RUNTIME_STRICT' id='type-id-145'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_RUNTIME_STRICT' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_SEVERITY_ERROR' id='type-id-146'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_SEVERITY_ERROR' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_SEVERITY_INFO' id='type-id-147'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_SEVERITY_INFO' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_SEVERITY_INTERNAL_ERROR' id='type-id-148'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_SEVERITY_INTERNAL_ERROR' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_SEVERITY_VERBOSE' id='type-id-149'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_SEVERITY_VERBOSE' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_SEVERITY_WARNING' id='type-id-150'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_SEVERITY_WARNING' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_STEP_COMPLETE' id='type-id-151'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_STEP_COMPLETE' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_UINT16' id='type-id-152'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UINT16' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_UINT32' id='type-id-153'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UINT32' value='12'/>
    </enum-decl>
    <enum-decl name='enum_TN_UINT64' id='type-id-154'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UINT64' value='13'/>
    </enum-decl>
    <enum-decl name='enum_TN_UINT8' id='type-id-155'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UINT8' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ABS' id='type-id-156'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ABS' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ACOS' id='type-id-157'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ACOS' value='12'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ACOSH' id='type-id-158'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ACOSH' value='15'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ASIN' id='type-id-159'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ASIN' value='11'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ASINH' id='type-id-160'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ASINH' value='14'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ATAN' id='type-id-161'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ATAN' value='13'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ATANH' id='type-id-162'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ATANH' value='16'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_CEIL' id='type-id-163'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_CEIL' value='17'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_COS' id='type-id-164'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_COS' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_COSH' id='type-id-165'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_COSH' value='10'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ERF' id='type-id-166'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ERF' value='19'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_EXP' id='type-id-167'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_EXP' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_FLOOR' id='type-id-168'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_FLOOR' value='18'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_IS_INF' id='type-id-169'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_IS_INF' value='23'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_IS_NAN' id='type-id-170'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_IS_NAN' value='24'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_LOG' id='type-id-171'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_LOG' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_NEG' id='type-id-172'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_NEG' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_NOT' id='type-id-173'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_NOT' value='20'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_RECIPROCAL' id='type-id-174'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_RECIPROCAL' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_ROUND' id='type-id-175'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_ROUND' value='22'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_SIGN' id='type-id-176'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_SIGN' value='21'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_SIN' id='type-id-177'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_SIN' value='6'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_SINH' id='type-id-178'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_SINH' value='9'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_SQRT' id='type-id-179'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_SQRT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNARY_TAN' id='type-id-180'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNARY_TAN' value='8'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNAVAILABLE' id='type-id-181'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNAVAILABLE' value='7'/>
    </enum-decl>
    <enum-decl name='enum_TN_UNSUPPORTED' id='type-id-182'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_UNSUPPORTED' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_CLASSIFY' id='type-id-183'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_CLASSIFY' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_DETECT' id='type-id-184'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_DETECT' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_FROM_CALLER' id='type-id-185'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_FROM_CALLER' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_FROM_DEFAULT' id='type-id-186'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_FROM_DEFAULT' value='0'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_FROM_METADATA' id='type-id-187'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_FROM_METADATA' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_FROM_PLAN' id='type-id-188'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_FROM_PLAN' value='3'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_FROM_SHAPES' id='type-id-189'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_FROM_SHAPES' value='1'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_ORIENTED_BOXES' id='type-id-190'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_ORIENTED_BOXES' value='5'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_POSE' id='type-id-191'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_POSE' value='4'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_SEGMENT' id='type-id-192'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_SEGMENT' value='2'/>
    </enum-decl>
    <enum-decl name='enum_TN_VISION_SEMANTIC' id='type-id-193'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_TN_VISION_SEMANTIC' value='3'/>
    </enum-decl>
    <enum-decl name='enum_tn_allocator_handlers_allocate' id='type-id-194'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_allocator_handlers_allocate' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_allocator_handlers_deallocate' id='type-id-195'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_allocator_handlers_deallocate' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_allocator_handlers_struct_size' id='type-id-196'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_allocator_handlers_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_architecture_count' id='type-id-197'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_architecture_count' value='28'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_architectures' id='type-id-198'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_architectures' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_backend' id='type-id-199'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_backend' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_cache_folder' id='type-id-200'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_cache_folder' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_device_index' id='type-id-201'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_device_index' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_flags' id='type-id-202'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_flags' value='20'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_level' id='type-id-203'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_level' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_precision' id='type-id-204'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_precision' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_struct_size' id='type-id-205'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_thread_count' id='type-id-206'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_thread_count' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_build_options_workspace_limit' id='type-id-207'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_build_options_workspace_limit' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_calibration_options_method' id='type-id-208'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_calibration_options_method' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_calibration_options_percentile' id='type-id-209'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_calibration_options_percentile' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_calibration_options_struct_size' id='type-id-210'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_calibration_options_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_borrowers' id='type-id-211'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_borrowers' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_failures' id='type-id-212'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_failures' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_invocations' id='type-id-213'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_invocations' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_last_message' id='type-id-214'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_last_message' value='28'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_last_status' id='type-id-215'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_last_status' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_callback_state_struct_size' id='type-id-216'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_callback_state_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_data' id='type-id-217'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_data' value='88'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_dtype' id='type-id-218'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_dtype' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_name' id='type-id-219'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_name' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_on_host' id='type-id-220'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_on_host' value='96'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_shape' id='type-id-221'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_shape' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_stream' id='type-id-222'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_stream' value='104'/>
    </enum-decl>
    <enum-decl name='enum_tn_debug_tensor_struct_size' id='type-id-223'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_debug_tensor_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_architecture' id='type-id-224'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_architecture' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_backend' id='type-id-225'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_backend' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_free_memory' id='type-id-226'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_free_memory' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_index' id='type-id-227'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_index' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_name' id='type-id-228'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_name' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_processors' id='type-id-229'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_processors' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_struct_size' id='type-id-230'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_device_properties_total_memory' id='type-id-231'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_device_properties_total_memory' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cpu_cores' id='type-id-232'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cpu_cores' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cpu_features' id='type-id-233'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cpu_features' value='56'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cpu_isa' id='type-id-234'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cpu_isa' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cuda_device_count' id='type-id-235'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cuda_device_count' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cuda_driver_version' id='type-id-236'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cuda_driver_version' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_cuda_problem' id='type-id-237'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_cuda_problem' value='312'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_nvrtc_problem' id='type-id-238'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_nvrtc_problem' value='824'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_nvrtc_version' id='type-id-239'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_nvrtc_version' value='20'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_struct_size' id='type-id-240'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_environment_version' id='type-id-241'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_environment_version' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_bit_depth' id='type-id-242'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_bit_depth' value='56'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_chroma' id='type-id-243'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_chroma' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_format' id='type-id-244'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_format' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_height' id='type-id-245'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_height' value='20'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_on_device' id='type-id-246'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_on_device' value='60'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_pixels' id='type-id-247'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_pixels' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_region' id='type-id-248'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_region' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_row_stride' id='type-id-249'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_row_stride' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_struct_size' id='type-id-250'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_frame_width' id='type-id-251'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_frame_width' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_launch_shape_block' id='type-id-252'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_launch_shape_block' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_launch_shape_grid' id='type-id-253'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_launch_shape_grid' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_launch_shape_shared_bytes' id='type-id-254'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_launch_shape_shared_bytes' value='28'/>
    </enum-decl>
    <enum-decl name='enum_tn_launch_shape_struct_size' id='type-id-255'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_launch_shape_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_description' id='type-id-256'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_description' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_domain' id='type-id-257'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_domain' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_graph_description' id='type-id-258'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_graph_description' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_graph_name' id='type-id-259'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_graph_name' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_producer' id='type-id-260'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_producer' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_struct_size' id='type-id-261'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_network_origin_version' id='type-id-262'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_network_origin_version' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_attribute_count' id='type-id-263'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_attribute_count' value='72'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_attributes' id='type-id-264'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_attributes' value='64'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_domain' id='type-id-265'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_domain' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_domain_version' id='type-id-266'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_domain_version' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_input_count' id='type-id-267'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_input_count' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_inputs' id='type-id-268'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_inputs' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_name' id='type-id-269'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_name' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_op_type' id='type-id-270'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_op_type' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_output_count' id='type-id-271'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_output_count' value='56'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_outputs' id='type-id-272'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_outputs' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_node_info_struct_size' id='type-id-273'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_node_info_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_support_domain' id='type-id-274'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_support_domain' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_support_first_opset' id='type-id-275'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_support_first_opset' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_support_last_opset' id='type-id-276'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_support_last_opset' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_support_name' id='type-id-277'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_support_name' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_support_struct_size' id='type-id-278'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_support_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_use_count' id='type-id-279'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_use_count' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_use_domain' id='type-id-280'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_use_domain' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_use_name' id='type-id-281'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_use_name' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_use_opset' id='type-id-282'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_use_opset' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_operator_use_struct_size' id='type-id-283'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_operator_use_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_handlers_notify_shape' id='type-id-284'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_handlers_notify_shape' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_handlers_reallocate' id='type-id-285'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_handlers_reallocate' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_handlers_struct_size' id='type-id-286'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_handlers_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_alignment' id='type-id-287'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_alignment' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_current' id='type-id-288'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_current' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_name' id='type-id-289'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_name' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_size' id='type-id-290'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_size' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_stream' id='type-id-291'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_stream' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_output_request_struct_size' id='type-id-292'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_output_request_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_crop_x' id='type-id-293'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_crop_x' value='20'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_crop_y' id='type-id-294'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_crop_y' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_pad_x' id='type-id-295'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_pad_x' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_pad_y' id='type-id-296'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_pad_y' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_resized_height' id='type-id-297'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_resized_height' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_resized_width' id='type-id-298'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_resized_width' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_placement_struct_size' id='type-id-299'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_placement_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_device' id='type-id-300'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_device' value='64'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_field_count' id='type-id-301'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_field_count' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_fields' id='type-id-302'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_fields' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_input_count' id='type-id-303'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_input_count' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_inputs' id='type-id-304'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_inputs' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_output_count' id='type-id-305'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_output_count' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_outputs' id='type-id-306'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_outputs' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_stream' id='type-id-307'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_stream' value='72'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_struct_size' id='type-id-308'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_call_workspace' id='type-id-309'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_call_workspace' value='56'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_domain' id='type-id-310'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_domain' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_infer' id='type-id-311'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_infer' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_launch_cuda' id='type-id-312'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_launch_cuda' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_name' id='type-id-313'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_name' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_run_cpu' id='type-id-314'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_run_cpu' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_field_count' id='type-id-315'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_field_count' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_fields' id='type-id-316'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_fields' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_input_count' id='type-id-317'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_input_count' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_inputs' id='type-id-318'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_inputs' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_output_count' id='type-id-319'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_output_count' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_outputs' id='type-id-320'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_outputs' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_struct_size' id='type-id-321'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_signature_workspace' id='type-id-322'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_signature_workspace' value='56'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_struct_size' id='type-id-323'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_user' id='type-id-324'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_user' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_plugin_version' id='type-id-325'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_plugin_version' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_kind' id='type-id-326'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_kind' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_parent' id='type-id-327'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_parent' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_parent_length' id='type-id-328'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_parent_length' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_phase' id='type-id-329'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_phase' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_phase_length' id='type-id-330'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_phase_length' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_step' id='type-id-331'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_step' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_step_count' id='type-id-332'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_step_count' value='44'/>
    </enum-decl>
    <enum-decl name='enum_tn_progress_event_struct_size' id='type-id-333'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_progress_event_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_runtime_options_backend' id='type-id-334'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_runtime_options_backend' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_runtime_options_device_index' id='type-id-335'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_runtime_options_device_index' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_runtime_options_flags' id='type-id-336'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_runtime_options_flags' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_runtime_options_struct_size' id='type-id-337'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_runtime_options_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_runtime_options_thread_count' id='type-id-338'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_runtime_options_thread_count' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_dim_names' id='type-id-339'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_dim_names' value='88'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_dtype' id='type-id-340'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_dtype' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_is_shape_tensor' id='type-id-341'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_is_shape_tensor' value='156'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_layout' id='type-id-342'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_layout' value='152'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_name' id='type-id-343'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_name' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_shape' id='type-id-344'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_shape' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_tensor_info_struct_size' id='type-id-345'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_tensor_info_struct_size' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_batch_size' id='type-id-346'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_batch_size' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_class_count' id='type-id-347'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_class_count' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_input_height' id='type-id-348'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_input_height' value='96'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_input_shape' id='type-id-349'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_input_shape' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_input_type' id='type-id-350'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_input_type' value='88'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_input_width' id='type-id-351'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_input_width' value='92'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_keypoint_count' id='type-id-352'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_keypoint_count' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_processes_on_device' id='type-id-353'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_processes_on_device' value='100'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_info_task' id='type-id-354'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_info_task' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_box' id='type-id-355'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_box' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_class_id' id='type-id-356'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_class_id' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_corners' id='type-id-357'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_corners' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_keypoints' id='type-id-358'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_keypoints' value='88'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_label' id='type-id-359'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_label' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_mask' id='type-id-360'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_mask' value='112'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_mask_grid' id='type-id-361'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_mask_grid' value='136'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_mask_region' id='type-id-362'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_mask_region' value='120'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_model_angle' id='type-id-363'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_model_angle' value='80'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_model_box' id='type-id-364'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_model_box' value='64'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_model_keypoints' id='type-id-365'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_model_keypoints' value='96'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_model_row' id='type-id-366'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_model_row' value='84'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_pixel_count' id='type-id-367'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_pixel_count' value='104'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_item_score' id='type-id-368'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_item_score' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_class_map' id='type-id-369'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_class_map' value='40'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_frame_height' id='type-id-370'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_frame_height' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_frame_width' id='type-id-371'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_frame_width' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_grid_box' id='type-id-372'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_grid_box' value='48'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_grid_height' id='type-id-373'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_grid_height' value='32'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_grid_width' id='type-id-374'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_grid_width' value='28'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_inference_ms' id='type-id-375'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_inference_ms' value='72'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_item_count' id='type-id-376'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_item_count' value='16'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_keypoint_count' id='type-id-377'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_keypoint_count' value='12'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_postprocess_ms' id='type-id-378'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_postprocess_ms' value='80'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_preprocess_ms' id='type-id-379'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_preprocess_ms' value='64'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_task' id='type-id-380'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_task' value='0'/>
    </enum-decl>
    <enum-decl name='enum_tn_vision_summary_truncated' id='type-id-381'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_vision_summary_truncated' value='24'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_counts_padding' id='type-id-382'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_counts_padding' value='336'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_dilation' id='type-id-383'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_dilation' value='136'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_groups' id='type-id-384'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_groups' value='332'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_pad_after' id='type-id-385'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_pad_after' value='264'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_pad_before' id='type-id-386'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_pad_before' value='200'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_padding' id='type-id-387'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_padding' value='328'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_rank' id='type-id-388'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_rank' value='4'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_size' id='type-id-389'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_size' value='8'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_stride' id='type-id-390'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_stride' value='72'/>
    </enum-decl>
    <enum-decl name='enum_tn_window_options_struct_size' id='type-id-391'>
      <underlying-type type-id='type-id-21'/>
      <enumerator name='number_tn_window_options_struct_size' value='0'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='type-id-392'/>
    <array-type-def dimensions='1' type-id='type-id-392' size-in-bits='128' id='type-id-393'>
      <subrange length='4' type-id='type-id-4' id='type-id-394'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-392' size-in-bits='256' id='type-id-395'>
      <subrange length='8' type-id='type-id-4' id='type-id-16'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='type-id-396'/>
    <array-type-def dimensions='1' type-id='type-id-397' size-in-bits='512' id='type-id-398'>
      <subrange length='8' type-id='type-id-4' id='type-id-16'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='type-id-399'/>
    <class-decl name='tn_allocator_handlers' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-400'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocate' type-id='type-id-402' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='deallocate' type-id='type-id-403' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge' size-in-bits='768' is-struct='yes' visibility='default' id='type-id-404'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='library_version' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='build' type-id='type-id-406' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='load' type-id='type-id-407' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unload' type-id='type-id-408' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='describe' type-id='type-id-409' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='context_create' type-id='type-id-410' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='context_destroy' type-id='type-id-411' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='set_shape' type-id='type-id-412' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='get_shape' type-id='type-id-413' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='set_address' type-id='type-id-414' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='enqueue' type-id='type-id-415' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='report_times' type-id='type-id-416' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_build' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-417'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='onnx' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='onnx_size' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='precision' type-id='type-id-420' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='level' type-id='type-id-421' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='workspace_limit' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='profile_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='range_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ranges' type-id='type-id-423' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='progress' type-id='type-id-424' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='keep' type-id='type-id-425' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_call' size-in-bits='8320' is-struct='yes' visibility='default' id='type-id-426'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='log' type-id='type-id-427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='error' type-id='type-id-3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_progress' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-428'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='begin' type-id='type-id-429' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='step' type-id='type-id-430' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='end' type-id='type-id-431' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_range' size-in-bits='1856' is-struct='yes' visibility='default' id='type-id-432'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='profile' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='min' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='opt' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='max' type-id='type-id-433' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_run' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-434'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='stream' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='timed' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='place' type-id='type-id-435' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='notify' type-id='type-id-436' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_visitor' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-437'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='port' type-id='type-id-438' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='range' type-id='type-id-439' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_build_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-440'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='type-id-441' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device_index' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='precision' type-id='type-id-420' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='level' type-id='type-id-421' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='flags' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='thread_count' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='architecture_count' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='architectures' type-id='type-id-442' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='workspace_limit' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cache_folder' type-id='type-id-14' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_calibration_options' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-443'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='method' type-id='type-id-444' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='percentile' type-id='type-id-19' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_callback_state' size-in-bits='2240' is-struct='yes' visibility='default' id='type-id-445'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='borrowers' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='invocations' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='failures' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='last_status' type-id='type-id-446' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='last_message' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_debug_tensor' size-in-bits='896' is-struct='yes' visibility='default' id='type-id-447'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dtype' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='data' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='on_host' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='stream' type-id='type-id-449' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_device_properties' size-in-bits='2368' is-struct='yes' visibility='default' id='type-id-450'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='type-id-441' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='architecture' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='processors' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='total_memory' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='free_memory' type-id='type-id-422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name' type-id='type-id-8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_environment' size-in-bits='10688' is-struct='yes' visibility='default' id='type-id-451'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='version' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cpu_cores' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cuda_device_count' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cuda_driver_version' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='nvrtc_version' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cpu_isa' type-id='type-id-10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cpu_features' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='cuda_problem' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6592'>
        <var-decl name='nvrtc_problem' type-id='type-id-12' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_field' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-452'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-453' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='type-id-419' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_frame' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-454'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='format' type-id='type-id-455' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pixels' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='height' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='row_stride' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='region' type-id='type-id-456' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='chroma' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bit_depth' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='on_device' type-id='type-id-405' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_host_tensor' size-in-bits='768' is-struct='yes' visibility='default' id='type-id-457'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='data' type-id='type-id-418' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_keypoint' size-in-bits='96' is-struct='yes' visibility='default' id='type-id-458'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='type-id-392' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='type-id-392' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='score' type-id='type-id-392' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_launch_shape' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-459'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='grid' type-id='type-id-460' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='block' type-id='type-id-460' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='shared_bytes' type-id='type-id-401' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_network_origin' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-461'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='producer' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='domain' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='description' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='graph_name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='graph_description' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='version' type-id='type-id-397' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_node_attribute' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-462'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-463' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='type-id-419' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_node_info' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-464'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='domain_version' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='domain' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='op_type' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inputs' type-id='type-id-465' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='outputs' type-id='type-id-465' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='output_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='attributes' type-id='type-id-466' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='attribute_count' type-id='type-id-419' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_operator_support' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-467'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='first_opset' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last_opset' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='domain' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_operator_use' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-468'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='opset' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='domain' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='type-id-422' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_output_handlers' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-469'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reallocate' type-id='type-id-470' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='notify_shape' type-id='type-id-471' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_output_request' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-472'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='current' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='alignment' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stream' type-id='type-id-449' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_placement' size-in-bits='224' is-struct='yes' visibility='default' id='type-id-473'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='resized_width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='resized_height' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='pad_x' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pad_y' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='crop_x' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='crop_y' type-id='type-id-405' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_plugin' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-474'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='version' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='domain' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='infer' type-id='type-id-475' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='run_cpu' type-id='type-id-476' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='launch_cuda' type-id='type-id-476' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_plugin_call' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-477'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fields' type-id='type-id-478' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='field_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inputs' type-id='type-id-479' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='outputs' type-id='type-id-479' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='workspace' type-id='type-id-418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='device' type-id='type-id-480' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stream' type-id='type-id-449' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_plugin_signature' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-481'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fields' type-id='type-id-478' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='field_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inputs' type-id='type-id-482' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='outputs' type-id='type-id-483' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='workspace' type-id='type-id-17' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_plugin_tensor' size-in-bits='704' is-struct='yes' visibility='default' id='type-id-484'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shape' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='data' type-id='type-id-418' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_plugin_type' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-485'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rank' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='type-id-18' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_progress_event' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-486'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='type-id-487' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='phase' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='phase_length' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='parent' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='parent_length' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='step' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='step_count' type-id='type-id-405' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_region' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-488'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='type-id-405' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_runtime_options' size-in-bits='160' is-struct='yes' visibility='default' id='type-id-489'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='backend' type-id='type-id-441' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device_index' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='thread_count' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='type-id-401' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_shape' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-490'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rank' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='type-id-398' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_tensor_info' size-in-bits='1280' is-struct='yes' visibility='default' id='type-id-491'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dtype' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='dim_names' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='layout' type-id='type-id-492' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='is_shape_tensor' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_vision_info' size-in-bits='832' is-struct='yes' visibility='default' id='type-id-493'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='task' type-id='type-id-494' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='class_count' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='keypoint_count' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='batch_size' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input_shape' type-id='type-id-433' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='input_type' type-id='type-id-448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='input_width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='input_height' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='processes_on_device' type-id='type-id-405' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_vision_item' size-in-bits='1152' is-struct='yes' visibility='default' id='type-id-495'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='class_id' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='score' type-id='type-id-392' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='label' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='box' type-id='type-id-393' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='corners' type-id='type-id-395' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='model_box' type-id='type-id-393' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='model_angle' type-id='type-id-392' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='model_row' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='keypoints' type-id='type-id-496' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='model_keypoints' type-id='type-id-496' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='pixel_count' type-id='type-id-397' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='mask' type-id='type-id-497' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='mask_region' type-id='type-id-456' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='mask_grid' type-id='type-id-498' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_vision_option' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-499'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-14' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_vision_summary' size-in-bits='704' is-struct='yes' visibility='default' id='type-id-500'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='task' type-id='type-id-494' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='frame_width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame_height' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='keypoint_count' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='item_count' type-id='type-id-419' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='truncated' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='grid_width' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='grid_height' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='class_map' type-id='type-id-442' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='grid_box' type-id='type-id-393' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='preprocess_ms' type-id='type-id-19' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='inference_ms' type-id='type-id-19' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='postprocess_ms' type-id='type-id-19' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_window_options' size-in-bits='2752' is-struct='yes' visibility='default' id='type-id-501'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rank' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='type-id-398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stride' type-id='type-id-398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='dilation' type-id='type-id-398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='pad_before' type-id='type-id-398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='pad_after' type-id='type-id-398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='padding' type-id='type-id-502' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2656'>
        <var-decl name='groups' type-id='type-id-405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='counts_padding' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='type-id-396' id='type-id-503'/>
    <typedef-decl name='__int64_t' type-id='type-id-399' id='type-id-504'/>
    <typedef-decl name='__uint32_t' type-id='type-id-505' id='type-id-506'/>
    <typedef-decl name='__uint64_t' type-id='type-id-4' id='type-id-507'/>
    <typedef-decl name='__uint8_t' type-id='type-id-508' id='type-id-509'/>
    <typedef-decl name='int32_t' type-id='type-id-503' id='type-id-405'/>
    <typedef-decl name='int64_t' type-id='type-id-504' id='type-id-397'/>
    <typedef-decl name='size_t' type-id='type-id-4' id='type-id-419'/>
    <typedef-decl name='tn_activation_kind' type-id='type-id-405' id='type-id-510'/>
    <typedef-decl name='tn_allocator_handlers' type-id='type-id-400' id='type-id-511'/>
    <typedef-decl name='tn_attribute_kind' type-id='type-id-405' id='type-id-463'/>
    <typedef-decl name='tn_backend_kind' type-id='type-id-405' id='type-id-441'/>
    <typedef-decl name='tn_batch_handler' type-id='type-id-512' id='type-id-513'/>
    <typedef-decl name='tn_bridge' type-id='type-id-404' id='type-id-514'/>
    <typedef-decl name='tn_bridge_build' type-id='type-id-417' id='type-id-515'/>
    <typedef-decl name='tn_bridge_call' type-id='type-id-426' id='type-id-516'/>
    <typedef-decl name='tn_bridge_context' type-id='type-id-517' id='type-id-518'/>
    <typedef-decl name='tn_bridge_engine' type-id='type-id-519' id='type-id-520'/>
    <typedef-decl name='tn_bridge_progress' type-id='type-id-428' id='type-id-521'/>
    <typedef-decl name='tn_bridge_range' type-id='type-id-432' id='type-id-522'/>
    <typedef-decl name='tn_bridge_run' type-id='type-id-434' id='type-id-523'/>
    <typedef-decl name='tn_bridge_timer' type-id='type-id-524' id='type-id-525'/>
    <typedef-decl name='tn_bridge_visitor' type-id='type-id-437' id='type-id-526'/>
    <typedef-decl name='tn_build_options' type-id='type-id-440' id='type-id-527'/>
    <typedef-decl name='tn_builder' type-id='type-id-528' id='type-id-529'/>
    <typedef-decl name='tn_calibration' type-id='type-id-530' id='type-id-531'/>
    <typedef-decl name='tn_calibration_method' type-id='type-id-405' id='type-id-444'/>
    <typedef-decl name='tn_calibration_options' type-id='type-id-443' id='type-id-532'/>
    <typedef-decl name='tn_callback' type-id='type-id-533' id='type-id-534'/>
    <typedef-decl name='tn_callback_state' type-id='type-id-445' id='type-id-535'/>
    <typedef-decl name='tn_config' type-id='type-id-536' id='type-id-537'/>
    <typedef-decl name='tn_context' type-id='type-id-538' id='type-id-539'/>
    <typedef-decl name='tn_debug_handler' type-id='type-id-540' id='type-id-541'/>
    <typedef-decl name='tn_debug_tensor' type-id='type-id-447' id='type-id-542'/>
    <typedef-decl name='tn_device' type-id='type-id-543' id='type-id-544'/>
    <typedef-decl name='tn_device_properties' type-id='type-id-450' id='type-id-545'/>
    <typedef-decl name='tn_dtype' type-id='type-id-405' id='type-id-448'/>
    <typedef-decl name='tn_elementwise_kind' type-id='type-id-405' id='type-id-546'/>
    <typedef-decl name='tn_engine' type-id='type-id-547' id='type-id-548'/>
    <typedef-decl name='tn_environment' type-id='type-id-451' id='type-id-549'/>
    <typedef-decl name='tn_error_handler' type-id='type-id-550' id='type-id-551'/>
    <typedef-decl name='tn_event' type-id='type-id-552' id='type-id-553'/>
    <typedef-decl name='tn_field' type-id='type-id-452' id='type-id-554'/>
    <typedef-decl name='tn_field_kind' type-id='type-id-405' id='type-id-453'/>
    <typedef-decl name='tn_frame' type-id='type-id-454' id='type-id-555'/>
    <typedef-decl name='tn_host_tensor' type-id='type-id-457' id='type-id-556'/>
    <typedef-decl name='tn_index_mode' type-id='type-id-405' id='type-id-557'/>
    <typedef-decl name='tn_interpolation' type-id='type-id-405' id='type-id-558'/>
    <typedef-decl name='tn_kernel' type-id='type-id-559' id='type-id-560'/>
    <typedef-decl name='tn_keypoint' type-id='type-id-458' id='type-id-561'/>
    <typedef-decl name='tn_launch_shape' type-id='type-id-459' id='type-id-562'/>
    <typedef-decl name='tn_layout' type-id='type-id-405' id='type-id-492'/>
    <typedef-decl name='tn_length' type-id='type-id-563' id='type-id-564'/>
    <typedef-decl name='tn_length_operation' type-id='type-id-405' id='type-id-565'/>
    <typedef-decl name='tn_level' type-id='type-id-405' id='type-id-421'/>
    <typedef-decl name='tn_log_handler' type-id='type-id-550' id='type-id-566'/>
    <typedef-decl name='tn_memory_kind' type-id='type-id-405' id='type-id-567'/>
    <typedef-decl name='tn_network' type-id='type-id-568' id='type-id-569'/>
    <typedef-decl name='tn_network_origin' type-id='type-id-461' id='type-id-570'/>
    <typedef-decl name='tn_node_attribute' type-id='type-id-462' id='type-id-571'/>
    <typedef-decl name='tn_node_info' type-id='type-id-464' id='type-id-572'/>
    <typedef-decl name='tn_operator_support' type-id='type-id-467' id='type-id-573'/>
    <typedef-decl name='tn_operator_use' type-id='type-id-468' id='type-id-574'/>
    <typedef-decl name='tn_output_handlers' type-id='type-id-469' id='type-id-575'/>
    <typedef-decl name='tn_output_request' type-id='type-id-472' id='type-id-576'/>
    <typedef-decl name='tn_outside_mode' type-id='type-id-405' id='type-id-577'/>
    <typedef-decl name='tn_padding_mode' type-id='type-id-405' id='type-id-502'/>
    <typedef-decl name='tn_pixel_format' type-id='type-id-405' id='type-id-455'/>
    <typedef-decl name='tn_placement' type-id='type-id-473' id='type-id-578'/>
    <typedef-decl name='tn_plan' type-id='type-id-579' id='type-id-580'/>
    <typedef-decl name='tn_plugin' type-id='type-id-474' id='type-id-581'/>
    <typedef-decl name='tn_plugin_call' type-id='type-id-477' id='type-id-582'/>
    <typedef-decl name='tn_plugin_signature' type-id='type-id-481' id='type-id-583'/>
    <typedef-decl name='tn_plugin_tensor' type-id='type-id-484' id='type-id-584'/>
    <typedef-decl name='tn_plugin_type' type-id='type-id-485' id='type-id-585'/>
    <typedef-decl name='tn_precision' type-id='type-id-405' id='type-id-420'/>
    <typedef-decl name='tn_profile_handler' type-id='type-id-586' id='type-id-587'/>
    <typedef-decl name='tn_progress_event' type-id='type-id-486' id='type-id-588'/>
    <typedef-decl name='tn_progress_handler' type-id='type-id-589' id='type-id-590'/>
    <typedef-decl name='tn_progress_kind' type-id='type-id-405' id='type-id-487'/>
    <typedef-decl name='tn_read_handler' type-id='type-id-591' id='type-id-592'/>
    <typedef-decl name='tn_reduce_kind' type-id='type-id-405' id='type-id-593'/>
    <typedef-decl name='tn_region' type-id='type-id-488' id='type-id-456'/>
    <typedef-decl name='tn_resize_coordinates' type-id='type-id-405' id='type-id-594'/>
    <typedef-decl name='tn_runtime' type-id='type-id-595' id='type-id-596'/>
    <typedef-decl name='tn_runtime_options' type-id='type-id-489' id='type-id-597'/>
    <typedef-decl name='tn_severity' type-id='type-id-405' id='type-id-598'/>
    <typedef-decl name='tn_shape' type-id='type-id-490' id='type-id-433'/>
    <typedef-decl name='tn_status' type-id='type-id-405' id='type-id-446'/>
    <typedef-decl name='tn_stream' type-id='type-id-599' id='type-id-600'/>
    <typedef-decl name='tn_tensor_info' type-id='type-id-491' id='type-id-601'/>
    <typedef-decl name='tn_timing_cache' type-id='type-id-602' id='type-id-603'/>
    <typedef-decl name='tn_unary_kind' type-id='type-id-405' id='type-id-604'/>
    <typedef-decl name='tn_vision' type-id='type-id-605' id='type-id-606'/>
    <typedef-decl name='tn_vision_info' type-id='type-id-493' id='type-id-607'/>
    <typedef-decl name='tn_vision_item' type-id='type-id-495' id='type-id-608'/>
    <typedef-decl name='tn_vision_option' type-id='type-id-499' id='type-id-609'/>
    <typedef-decl name='tn_vision_origin' type-id='type-id-405' id='type-id-610'/>
    <typedef-decl name='tn_vision_results' type-id='type-id-611' id='type-id-612'/>
    <typedef-decl name='tn_vision_summary' type-id='type-id-500' id='type-id-613'/>
    <typedef-decl name='tn_vision_task' type-id='type-id-405' id='type-id-494'/>
    <typedef-decl name='tn_window_options' type-id='type-id-501' id='type-id-614'/>
    <typedef-decl name='tn_write_handler' type-id='type-id-425' id='type-id-615'/>
    <typedef-decl name='uint32_t' type-id='type-id-506' id='type-id-401'/>
    <typedef-decl name='uint64_t' type-id='type-id-507' id='type-id-422'/>
    <typedef-decl name='uint8_t' type-id='type-id-509' id='type-id-616'/>
    <array-type-def dimensions='1' type-id='type-id-401' size-in-bits='96' id='type-id-460'>
      <subrange length='3' type-id='type-id-4' id='type-id-617'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-21'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-508'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-505'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-4'/>
    <pointer-type-def type-id='type-id-618' size-in-bits='64' id='type-id-619'/>
    <pointer-type-def type-id='type-id-620' size-in-bits='64' id='type-id-621'/>
    <pointer-type-def type-id='type-id-622' size-in-bits='64' id='type-id-623'/>
    <pointer-type-def type-id='type-id-624' size-in-bits='64' id='type-id-625'/>
    <pointer-type-def type-id='type-id-626' size-in-bits='64' id='type-id-627'/>
    <pointer-type-def type-id='type-id-628' size-in-bits='64' id='type-id-629'/>
    <pointer-type-def type-id='type-id-1' size-in-bits='64' id='type-id-630'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-631'/>
    <pointer-type-def type-id='type-id-631' size-in-bits='64' id='type-id-632'/>
    <pointer-type-def type-id='type-id-6' size-in-bits='64' id='type-id-633'/>
    <pointer-type-def type-id='type-id-8' size-in-bits='64' id='type-id-634'/>
    <pointer-type-def type-id='type-id-10' size-in-bits='64' id='type-id-635'/>
    <pointer-type-def type-id='type-id-12' size-in-bits='64' id='type-id-636'/>
    <qualified-type-def type-id='type-id-2' const='yes' id='type-id-637'/>
    <pointer-type-def type-id='type-id-637' size-in-bits='64' id='type-id-14'/>
    <pointer-type-def type-id='type-id-638' size-in-bits='64' id='type-id-639'/>
    <pointer-type-def type-id='type-id-640' size-in-bits='64' id='type-id-641'/>
    <pointer-type-def type-id='type-id-642' size-in-bits='64' id='type-id-643'/>
    <pointer-type-def type-id='type-id-644' size-in-bits='64' id='type-id-645'/>
    <pointer-type-def type-id='type-id-646' size-in-bits='64' id='type-id-647'/>
    <pointer-type-def type-id='type-id-648' size-in-bits='64' id='type-id-649'/>
    <pointer-type-def type-id='type-id-650' size-in-bits='64' id='type-id-651'/>
    <qualified-type-def type-id='type-id-14' const='yes' id='type-id-652'/>
    <pointer-type-def type-id='type-id-652' size-in-bits='64' id='type-id-465'/>
    <pointer-type-def type-id='type-id-465' size-in-bits='64' id='type-id-653'/>
    <pointer-type-def type-id='type-id-14' size-in-bits='64' id='type-id-654'/>
    <pointer-type-def type-id='type-id-15' size-in-bits='64' id='type-id-655'/>
    <qualified-type-def type-id='type-id-392' const='yes' id='type-id-656'/>
    <pointer-type-def type-id='type-id-656' size-in-bits='64' id='type-id-498'/>
    <pointer-type-def type-id='type-id-498' size-in-bits='64' id='type-id-657'/>
    <qualified-type-def type-id='type-id-405' const='yes' id='type-id-658'/>
    <pointer-type-def type-id='type-id-658' size-in-bits='64' id='type-id-442'/>
    <pointer-type-def type-id='type-id-442' size-in-bits='64' id='type-id-659'/>
    <qualified-type-def type-id='type-id-397' const='yes' id='type-id-660'/>
    <pointer-type-def type-id='type-id-660' size-in-bits='64' id='type-id-661'/>
    <qualified-type-def type-id='type-id-511' const='yes' id='type-id-662'/>
    <pointer-type-def type-id='type-id-662' size-in-bits='64' id='type-id-663'/>
    <qualified-type-def type-id='type-id-515' const='yes' id='type-id-664'/>
    <pointer-type-def type-id='type-id-664' size-in-bits='64' id='type-id-665'/>
    <qualified-type-def type-id='type-id-520' const='yes' id='type-id-666'/>
    <pointer-type-def type-id='type-id-666' size-in-bits='64' id='type-id-667'/>
    <qualified-type-def type-id='type-id-521' const='yes' id='type-id-668'/>
    <pointer-type-def type-id='type-id-668' size-in-bits='64' id='type-id-424'/>
    <qualified-type-def type-id='type-id-522' const='yes' id='type-id-669'/>
    <pointer-type-def type-id='type-id-669' size-in-bits='64' id='type-id-423'/>
    <qualified-type-def type-id='type-id-523' const='yes' id='type-id-670'/>
    <pointer-type-def type-id='type-id-670' size-in-bits='64' id='type-id-671'/>
    <qualified-type-def type-id='type-id-526' const='yes' id='type-id-672'/>
    <pointer-type-def type-id='type-id-672' size-in-bits='64' id='type-id-673'/>
    <qualified-type-def type-id='type-id-527' const='yes' id='type-id-674'/>
    <pointer-type-def type-id='type-id-674' size-in-bits='64' id='type-id-675'/>
    <qualified-type-def type-id='type-id-529' const='yes' id='type-id-676'/>
    <pointer-type-def type-id='type-id-676' size-in-bits='64' id='type-id-677'/>
    <qualified-type-def type-id='type-id-531' const='yes' id='type-id-678'/>
    <pointer-type-def type-id='type-id-678' size-in-bits='64' id='type-id-679'/>
    <qualified-type-def type-id='type-id-532' const='yes' id='type-id-680'/>
    <pointer-type-def type-id='type-id-680' size-in-bits='64' id='type-id-681'/>
    <qualified-type-def type-id='type-id-534' const='yes' id='type-id-682'/>
    <pointer-type-def type-id='type-id-682' size-in-bits='64' id='type-id-683'/>
    <qualified-type-def type-id='type-id-537' const='yes' id='type-id-684'/>
    <pointer-type-def type-id='type-id-684' size-in-bits='64' id='type-id-685'/>
    <qualified-type-def type-id='type-id-539' const='yes' id='type-id-686'/>
    <pointer-type-def type-id='type-id-686' size-in-bits='64' id='type-id-687'/>
    <qualified-type-def type-id='type-id-542' const='yes' id='type-id-688'/>
    <pointer-type-def type-id='type-id-688' size-in-bits='64' id='type-id-689'/>
    <qualified-type-def type-id='type-id-544' const='yes' id='type-id-690'/>
    <pointer-type-def type-id='type-id-690' size-in-bits='64' id='type-id-691'/>
    <qualified-type-def type-id='type-id-548' const='yes' id='type-id-692'/>
    <pointer-type-def type-id='type-id-692' size-in-bits='64' id='type-id-693'/>
    <qualified-type-def type-id='type-id-554' const='yes' id='type-id-694'/>
    <pointer-type-def type-id='type-id-694' size-in-bits='64' id='type-id-478'/>
    <pointer-type-def type-id='type-id-695' size-in-bits='64' id='type-id-696'/>
    <pointer-type-def type-id='type-id-478' size-in-bits='64' id='type-id-697'/>
    <qualified-type-def type-id='type-id-555' const='yes' id='type-id-698'/>
    <pointer-type-def type-id='type-id-698' size-in-bits='64' id='type-id-699'/>
    <qualified-type-def type-id='type-id-556' const='yes' id='type-id-700'/>
    <pointer-type-def type-id='type-id-700' size-in-bits='64' id='type-id-701'/>
    <qualified-type-def type-id='type-id-560' const='yes' id='type-id-702'/>
    <pointer-type-def type-id='type-id-702' size-in-bits='64' id='type-id-703'/>
    <qualified-type-def type-id='type-id-561' const='yes' id='type-id-704'/>
    <pointer-type-def type-id='type-id-704' size-in-bits='64' id='type-id-496'/>
    <pointer-type-def type-id='type-id-496' size-in-bits='64' id='type-id-705'/>
    <qualified-type-def type-id='type-id-562' const='yes' id='type-id-706'/>
    <pointer-type-def type-id='type-id-706' size-in-bits='64' id='type-id-707'/>
    <qualified-type-def type-id='type-id-564' const='yes' id='type-id-708'/>
    <pointer-type-def type-id='type-id-708' size-in-bits='64' id='type-id-17'/>
    <pointer-type-def type-id='type-id-709' size-in-bits='64' id='type-id-710'/>
    <pointer-type-def type-id='type-id-711' size-in-bits='64' id='type-id-712'/>
    <pointer-type-def type-id='type-id-17' size-in-bits='64' id='type-id-713'/>
    <qualified-type-def type-id='type-id-569' const='yes' id='type-id-714'/>
    <pointer-type-def type-id='type-id-714' size-in-bits='64' id='type-id-715'/>
    <qualified-type-def type-id='type-id-571' const='yes' id='type-id-716'/>
    <pointer-type-def type-id='type-id-716' size-in-bits='64' id='type-id-466'/>
    <pointer-type-def type-id='type-id-466' size-in-bits='64' id='type-id-717'/>
    <qualified-type-def type-id='type-id-572' const='yes' id='type-id-718'/>
    <pointer-type-def type-id='type-id-718' size-in-bits='64' id='type-id-719'/>
    <qualified-type-def type-id='type-id-575' const='yes' id='type-id-720'/>
    <pointer-type-def type-id='type-id-720' size-in-bits='64' id='type-id-721'/>
    <qualified-type-def type-id='type-id-576' const='yes' id='type-id-722'/>
    <pointer-type-def type-id='type-id-722' size-in-bits='64' id='type-id-723'/>
    <qualified-type-def type-id='type-id-580' const='yes' id='type-id-724'/>
    <pointer-type-def type-id='type-id-724' size-in-bits='64' id='type-id-725'/>
    <pointer-type-def type-id='type-id-726' size-in-bits='64' id='type-id-727'/>
    <qualified-type-def type-id='type-id-581' const='yes' id='type-id-728'/>
    <pointer-type-def type-id='type-id-728' size-in-bits='64' id='type-id-729'/>
    <qualified-type-def type-id='type-id-582' const='yes' id='type-id-730'/>
    <pointer-type-def type-id='type-id-730' size-in-bits='64' id='type-id-731'/>
    <qualified-type-def type-id='type-id-584' const='yes' id='type-id-732'/>
    <pointer-type-def type-id='type-id-732' size-in-bits='64' id='type-id-479'/>
    <pointer-type-def type-id='type-id-479' size-in-bits='64' id='type-id-733'/>
    <qualified-type-def type-id='type-id-585' const='yes' id='type-id-734'/>
    <pointer-type-def type-id='type-id-734' size-in-bits='64' id='type-id-482'/>
    <pointer-type-def type-id='type-id-482' size-in-bits='64' id='type-id-735'/>
    <qualified-type-def type-id='type-id-588' const='yes' id='type-id-736'/>
    <pointer-type-def type-id='type-id-736' size-in-bits='64' id='type-id-737'/>
    <qualified-type-def type-id='type-id-597' const='yes' id='type-id-738'/>
    <pointer-type-def type-id='type-id-738' size-in-bits='64' id='type-id-739'/>
    <qualified-type-def type-id='type-id-433' const='yes' id='type-id-740'/>
    <pointer-type-def type-id='type-id-740' size-in-bits='64' id='type-id-741'/>
    <qualified-type-def type-id='type-id-600' const='yes' id='type-id-742'/>
    <pointer-type-def type-id='type-id-742' size-in-bits='64' id='type-id-743'/>
    <qualified-type-def type-id='type-id-601' const='yes' id='type-id-744'/>
    <pointer-type-def type-id='type-id-744' size-in-bits='64' id='type-id-745'/>
    <qualified-type-def type-id='type-id-603' const='yes' id='type-id-746'/>
    <pointer-type-def type-id='type-id-746' size-in-bits='64' id='type-id-747'/>
    <qualified-type-def type-id='type-id-606' const='yes' id='type-id-748'/>
    <pointer-type-def type-id='type-id-748' size-in-bits='64' id='type-id-749'/>
    <qualified-type-def type-id='type-id-607' const='yes' id='type-id-750'/>
    <pointer-type-def type-id='type-id-750' size-in-bits='64' id='type-id-751'/>
    <pointer-type-def type-id='type-id-752' size-in-bits='64' id='type-id-753'/>
    <qualified-type-def type-id='type-id-608' const='yes' id='type-id-754'/>
    <pointer-type-def type-id='type-id-754' size-in-bits='64' id='type-id-755'/>
    <pointer-type-def type-id='type-id-756' size-in-bits='64' id='type-id-757'/>
    <qualified-type-def type-id='type-id-609' const='yes' id='type-id-758'/>
    <pointer-type-def type-id='type-id-758' size-in-bits='64' id='type-id-759'/>
    <qualified-type-def type-id='type-id-612' const='yes' id='type-id-760'/>
    <pointer-type-def type-id='type-id-760' size-in-bits='64' id='type-id-761'/>
    <qualified-type-def type-id='type-id-613' const='yes' id='type-id-762'/>
    <pointer-type-def type-id='type-id-762' size-in-bits='64' id='type-id-763'/>
    <pointer-type-def type-id='type-id-764' size-in-bits='64' id='type-id-765'/>
    <qualified-type-def type-id='type-id-614' const='yes' id='type-id-766'/>
    <pointer-type-def type-id='type-id-766' size-in-bits='64' id='type-id-767'/>
    <qualified-type-def type-id='type-id-616' const='yes' id='type-id-768'/>
    <pointer-type-def type-id='type-id-768' size-in-bits='64' id='type-id-497'/>
    <pointer-type-def type-id='type-id-497' size-in-bits='64' id='type-id-769'/>
    <pointer-type-def type-id='type-id-19' size-in-bits='64' id='type-id-770'/>
    <pointer-type-def type-id='type-id-392' size-in-bits='64' id='type-id-771'/>
    <pointer-type-def type-id='type-id-393' size-in-bits='64' id='type-id-772'/>
    <pointer-type-def type-id='type-id-395' size-in-bits='64' id='type-id-773'/>
    <pointer-type-def type-id='type-id-405' size-in-bits='64' id='type-id-774'/>
    <pointer-type-def type-id='type-id-397' size-in-bits='64' id='type-id-775'/>
    <pointer-type-def type-id='type-id-398' size-in-bits='64' id='type-id-776'/>
    <pointer-type-def type-id='type-id-419' size-in-bits='64' id='type-id-777'/>
    <pointer-type-def type-id='type-id-511' size-in-bits='64' id='type-id-778'/>
    <pointer-type-def type-id='type-id-441' size-in-bits='64' id='type-id-779'/>
    <pointer-type-def type-id='type-id-514' size-in-bits='64' id='type-id-780'/>
    <pointer-type-def type-id='type-id-515' size-in-bits='64' id='type-id-781'/>
    <pointer-type-def type-id='type-id-516' size-in-bits='64' id='type-id-782'/>
    <pointer-type-def type-id='type-id-518' size-in-bits='64' id='type-id-783'/>
    <pointer-type-def type-id='type-id-783' size-in-bits='64' id='type-id-784'/>
    <pointer-type-def type-id='type-id-520' size-in-bits='64' id='type-id-785'/>
    <pointer-type-def type-id='type-id-785' size-in-bits='64' id='type-id-786'/>
    <pointer-type-def type-id='type-id-521' size-in-bits='64' id='type-id-787'/>
    <pointer-type-def type-id='type-id-522' size-in-bits='64' id='type-id-788'/>
    <pointer-type-def type-id='type-id-523' size-in-bits='64' id='type-id-789'/>
    <pointer-type-def type-id='type-id-525' size-in-bits='64' id='type-id-790'/>
    <pointer-type-def type-id='type-id-526' size-in-bits='64' id='type-id-791'/>
    <pointer-type-def type-id='type-id-527' size-in-bits='64' id='type-id-792'/>
    <pointer-type-def type-id='type-id-529' size-in-bits='64' id='type-id-793'/>
    <pointer-type-def type-id='type-id-793' size-in-bits='64' id='type-id-794'/>
    <pointer-type-def type-id='type-id-531' size-in-bits='64' id='type-id-795'/>
    <pointer-type-def type-id='type-id-795' size-in-bits='64' id='type-id-796'/>
    <pointer-type-def type-id='type-id-444' size-in-bits='64' id='type-id-797'/>
    <pointer-type-def type-id='type-id-532' size-in-bits='64' id='type-id-798'/>
    <pointer-type-def type-id='type-id-534' size-in-bits='64' id='type-id-799'/>
    <pointer-type-def type-id='type-id-799' size-in-bits='64' id='type-id-800'/>
    <pointer-type-def type-id='type-id-535' size-in-bits='64' id='type-id-801'/>
    <pointer-type-def type-id='type-id-537' size-in-bits='64' id='type-id-802'/>
    <pointer-type-def type-id='type-id-802' size-in-bits='64' id='type-id-803'/>
    <pointer-type-def type-id='type-id-539' size-in-bits='64' id='type-id-804'/>
    <pointer-type-def type-id='type-id-804' size-in-bits='64' id='type-id-805'/>
    <pointer-type-def type-id='type-id-542' size-in-bits='64' id='type-id-806'/>
    <pointer-type-def type-id='type-id-544' size-in-bits='64' id='type-id-480'/>
    <pointer-type-def type-id='type-id-807' size-in-bits='64' id='type-id-808'/>
    <pointer-type-def type-id='type-id-480' size-in-bits='64' id='type-id-809'/>
    <pointer-type-def type-id='type-id-545' size-in-bits='64' id='type-id-810'/>
    <pointer-type-def type-id='type-id-448' size-in-bits='64' id='type-id-811'/>
    <pointer-type-def type-id='type-id-548' size-in-bits='64' id='type-id-812'/>
    <pointer-type-def type-id='type-id-812' size-in-bits='64' id='type-id-813'/>
    <pointer-type-def type-id='type-id-549' size-in-bits='64' id='type-id-814'/>
    <pointer-type-def type-id='type-id-553' size-in-bits='64' id='type-id-815'/>
    <pointer-type-def type-id='type-id-815' size-in-bits='64' id='type-id-816'/>
    <pointer-type-def type-id='type-id-554' size-in-bits='64' id='type-id-817'/>
    <pointer-type-def type-id='type-id-555' size-in-bits='64' id='type-id-818'/>
    <pointer-type-def type-id='type-id-556' size-in-bits='64' id='type-id-819'/>
    <pointer-type-def type-id='type-id-819' size-in-bits='64' id='type-id-820'/>
    <pointer-type-def type-id='type-id-560' size-in-bits='64' id='type-id-821'/>
    <pointer-type-def type-id='type-id-821' size-in-bits='64' id='type-id-822'/>
    <pointer-type-def type-id='type-id-561' size-in-bits='64' id='type-id-823'/>
    <pointer-type-def type-id='type-id-562' size-in-bits='64' id='type-id-824'/>
    <pointer-type-def type-id='type-id-492' size-in-bits='64' id='type-id-825'/>
    <pointer-type-def type-id='type-id-421' size-in-bits='64' id='type-id-826'/>
    <pointer-type-def type-id='type-id-569' size-in-bits='64' id='type-id-827'/>
    <pointer-type-def type-id='type-id-827' size-in-bits='64' id='type-id-828'/>
    <pointer-type-def type-id='type-id-570' size-in-bits='64' id='type-id-829'/>
    <pointer-type-def type-id='type-id-571' size-in-bits='64' id='type-id-830'/>
    <pointer-type-def type-id='type-id-572' size-in-bits='64' id='type-id-831'/>
    <pointer-type-def type-id='type-id-573' size-in-bits='64' id='type-id-832'/>
    <pointer-type-def type-id='type-id-574' size-in-bits='64' id='type-id-833'/>
    <pointer-type-def type-id='type-id-575' size-in-bits='64' id='type-id-834'/>
    <pointer-type-def type-id='type-id-576' size-in-bits='64' id='type-id-835'/>
    <pointer-type-def type-id='type-id-502' size-in-bits='64' id='type-id-836'/>
    <pointer-type-def type-id='type-id-455' size-in-bits='64' id='type-id-837'/>
    <pointer-type-def type-id='type-id-578' size-in-bits='64' id='type-id-838'/>
    <pointer-type-def type-id='type-id-580' size-in-bits='64' id='type-id-839'/>
    <pointer-type-def type-id='type-id-839' size-in-bits='64' id='type-id-840'/>
    <pointer-type-def type-id='type-id-581' size-in-bits='64' id='type-id-841'/>
    <pointer-type-def type-id='type-id-582' size-in-bits='64' id='type-id-842'/>
    <pointer-type-def type-id='type-id-583' size-in-bits='64' id='type-id-843'/>
    <pointer-type-def type-id='type-id-584' size-in-bits='64' id='type-id-844'/>
    <pointer-type-def type-id='type-id-585' size-in-bits='64' id='type-id-483'/>
    <pointer-type-def type-id='type-id-483' size-in-bits='64' id='type-id-845'/>
    <pointer-type-def type-id='type-id-420' size-in-bits='64' id='type-id-846'/>
    <pointer-type-def type-id='type-id-588' size-in-bits='64' id='type-id-847'/>
    <pointer-type-def type-id='type-id-487' size-in-bits='64' id='type-id-848'/>
    <pointer-type-def type-id='type-id-456' size-in-bits='64' id='type-id-849'/>
    <pointer-type-def type-id='type-id-596' size-in-bits='64' id='type-id-850'/>
    <pointer-type-def type-id='type-id-850' size-in-bits='64' id='type-id-851'/>
    <pointer-type-def type-id='type-id-597' size-in-bits='64' id='type-id-852'/>
    <pointer-type-def type-id='type-id-433' size-in-bits='64' id='type-id-853'/>
    <pointer-type-def type-id='type-id-446' size-in-bits='64' id='type-id-854'/>
    <pointer-type-def type-id='type-id-600' size-in-bits='64' id='type-id-449'/>
    <pointer-type-def type-id='type-id-449' size-in-bits='64' id='type-id-855'/>
    <pointer-type-def type-id='type-id-601' size-in-bits='64' id='type-id-856'/>
    <pointer-type-def type-id='type-id-603' size-in-bits='64' id='type-id-857'/>
    <pointer-type-def type-id='type-id-857' size-in-bits='64' id='type-id-858'/>
    <pointer-type-def type-id='type-id-606' size-in-bits='64' id='type-id-859'/>
    <pointer-type-def type-id='type-id-859' size-in-bits='64' id='type-id-860'/>
    <pointer-type-def type-id='type-id-607' size-in-bits='64' id='type-id-861'/>
    <pointer-type-def type-id='type-id-608' size-in-bits='64' id='type-id-862'/>
    <pointer-type-def type-id='type-id-609' size-in-bits='64' id='type-id-863'/>
    <pointer-type-def type-id='type-id-610' size-in-bits='64' id='type-id-864'/>
    <pointer-type-def type-id='type-id-612' size-in-bits='64' id='type-id-865'/>
    <qualified-type-def type-id='type-id-865' const='yes' id='type-id-866'/>
    <pointer-type-def type-id='type-id-866' size-in-bits='64' id='type-id-867'/>
    <pointer-type-def type-id='type-id-865' size-in-bits='64' id='type-id-868'/>
    <pointer-type-def type-id='type-id-613' size-in-bits='64' id='type-id-869'/>
    <pointer-type-def type-id='type-id-494' size-in-bits='64' id='type-id-870'/>
    <pointer-type-def type-id='type-id-614' size-in-bits='64' id='type-id-871'/>
    <pointer-type-def type-id='type-id-872' size-in-bits='64' id='type-id-873'/>
    <pointer-type-def type-id='type-id-874' size-in-bits='64' id='type-id-875'/>
    <pointer-type-def type-id='type-id-876' size-in-bits='64' id='type-id-877'/>
    <pointer-type-def type-id='type-id-878' size-in-bits='64' id='type-id-879'/>
    <pointer-type-def type-id='type-id-880' size-in-bits='64' id='type-id-881'/>
    <pointer-type-def type-id='type-id-882' size-in-bits='64' id='type-id-883'/>
    <pointer-type-def type-id='type-id-884' size-in-bits='64' id='type-id-885'/>
    <pointer-type-def type-id='type-id-886' size-in-bits='64' id='type-id-887'/>
    <pointer-type-def type-id='type-id-888' size-in-bits='64' id='type-id-889'/>
    <pointer-type-def type-id='type-id-890' size-in-bits='64' id='type-id-891'/>
    <pointer-type-def type-id='type-id-892' size-in-bits='64' id='type-id-893'/>
    <pointer-type-def type-id='type-id-894' size-in-bits='64' id='type-id-895'/>
    <pointer-type-def type-id='type-id-896' size-in-bits='64' id='type-id-897'/>
    <pointer-type-def type-id='type-id-898' size-in-bits='64' id='type-id-899'/>
    <pointer-type-def type-id='type-id-900' size-in-bits='64' id='type-id-901'/>
    <pointer-type-def type-id='type-id-902' size-in-bits='64' id='type-id-903'/>
    <pointer-type-def type-id='type-id-904' size-in-bits='64' id='type-id-905'/>
    <pointer-type-def type-id='type-id-906' size-in-bits='64' id='type-id-907'/>
    <pointer-type-def type-id='type-id-908' size-in-bits='64' id='type-id-909'/>
    <pointer-type-def type-id='type-id-910' size-in-bits='64' id='type-id-911'/>
    <pointer-type-def type-id='type-id-912' size-in-bits='64' id='type-id-913'/>
    <pointer-type-def type-id='type-id-914' size-in-bits='64' id='type-id-915'/>
    <pointer-type-def type-id='type-id-916' size-in-bits='64' id='type-id-917'/>
    <pointer-type-def type-id='type-id-918' size-in-bits='64' id='type-id-919'/>
    <pointer-type-def type-id='type-id-920' size-in-bits='64' id='type-id-921'/>
    <pointer-type-def type-id='type-id-922' size-in-bits='64' id='type-id-923'/>
    <pointer-type-def type-id='type-id-924' size-in-bits='64' id='type-id-925'/>
    <pointer-type-def type-id='type-id-926' size-in-bits='64' id='type-id-927'/>
    <pointer-type-def type-id='type-id-928' size-in-bits='64' id='type-id-929'/>
    <pointer-type-def type-id='type-id-930' size-in-bits='64' id='type-id-931'/>
    <pointer-type-def type-id='type-id-932' size-in-bits='64' id='type-id-933'/>
    <pointer-type-def type-id='type-id-934' size-in-bits='64' id='type-id-935'/>
    <pointer-type-def type-id='type-id-936' size-in-bits='64' id='type-id-937'/>
    <pointer-type-def type-id='type-id-938' size-in-bits='64' id='type-id-939'/>
    <pointer-type-def type-id='type-id-940' size-in-bits='64' id='type-id-941'/>
    <pointer-type-def type-id='type-id-942' size-in-bits='64' id='type-id-943'/>
    <pointer-type-def type-id='type-id-944' size-in-bits='64' id='type-id-945'/>
    <pointer-type-def type-id='type-id-946' size-in-bits='64' id='type-id-947'/>
    <pointer-type-def type-id='type-id-948' size-in-bits='64' id='type-id-949'/>
    <pointer-type-def type-id='type-id-950' size-in-bits='64' id='type-id-951'/>
    <pointer-type-def type-id='type-id-952' size-in-bits='64' id='type-id-953'/>
    <pointer-type-def type-id='type-id-954' size-in-bits='64' id='type-id-955'/>
    <pointer-type-def type-id='type-id-956' size-in-bits='64' id='type-id-957'/>
    <pointer-type-def type-id='type-id-958' size-in-bits='64' id='type-id-959'/>
    <pointer-type-def type-id='type-id-960' size-in-bits='64' id='type-id-961'/>
    <pointer-type-def type-id='type-id-962' size-in-bits='64' id='type-id-963'/>
    <pointer-type-def type-id='type-id-964' size-in-bits='64' id='type-id-965'/>
    <pointer-type-def type-id='type-id-966' size-in-bits='64' id='type-id-967'/>
    <pointer-type-def type-id='type-id-968' size-in-bits='64' id='type-id-969'/>
    <pointer-type-def type-id='type-id-970' size-in-bits='64' id='type-id-971'/>
    <pointer-type-def type-id='type-id-972' size-in-bits='64' id='type-id-973'/>
    <pointer-type-def type-id='type-id-974' size-in-bits='64' id='type-id-975'/>
    <pointer-type-def type-id='type-id-976' size-in-bits='64' id='type-id-977'/>
    <pointer-type-def type-id='type-id-978' size-in-bits='64' id='type-id-979'/>
    <pointer-type-def type-id='type-id-980' size-in-bits='64' id='type-id-981'/>
    <pointer-type-def type-id='type-id-982' size-in-bits='64' id='type-id-983'/>
    <pointer-type-def type-id='type-id-984' size-in-bits='64' id='type-id-406'/>
    <pointer-type-def type-id='type-id-985' size-in-bits='64' id='type-id-409'/>
    <pointer-type-def type-id='type-id-986' size-in-bits='64' id='type-id-412'/>
    <pointer-type-def type-id='type-id-987' size-in-bits='64' id='type-id-413'/>
    <pointer-type-def type-id='type-id-988' size-in-bits='64' id='type-id-414'/>
    <pointer-type-def type-id='type-id-989' size-in-bits='64' id='type-id-415'/>
    <pointer-type-def type-id='type-id-990' size-in-bits='64' id='type-id-416'/>
    <pointer-type-def type-id='type-id-991' size-in-bits='64' id='type-id-410'/>
    <pointer-type-def type-id='type-id-992' size-in-bits='64' id='type-id-407'/>
    <pointer-type-def type-id='type-id-993' size-in-bits='64' id='type-id-994'/>
    <pointer-type-def type-id='type-id-995' size-in-bits='64' id='type-id-996'/>
    <pointer-type-def type-id='type-id-997' size-in-bits='64' id='type-id-998'/>
    <pointer-type-def type-id='type-id-999' size-in-bits='64' id='type-id-1000'/>
    <pointer-type-def type-id='type-id-1001' size-in-bits='64' id='type-id-1002'/>
    <pointer-type-def type-id='type-id-1003' size-in-bits='64' id='type-id-1004'/>
    <pointer-type-def type-id='type-id-1005' size-in-bits='64' id='type-id-1006'/>
    <pointer-type-def type-id='type-id-1007' size-in-bits='64' id='type-id-1008'/>
    <pointer-type-def type-id='type-id-1009' size-in-bits='64' id='type-id-1010'/>
    <pointer-type-def type-id='type-id-1011' size-in-bits='64' id='type-id-1012'/>
    <pointer-type-def type-id='type-id-1013' size-in-bits='64' id='type-id-1014'/>
    <pointer-type-def type-id='type-id-1015' size-in-bits='64' id='type-id-1016'/>
    <pointer-type-def type-id='type-id-1017' size-in-bits='64' id='type-id-1018'/>
    <pointer-type-def type-id='type-id-1019' size-in-bits='64' id='type-id-1020'/>
    <pointer-type-def type-id='type-id-1021' size-in-bits='64' id='type-id-1022'/>
    <pointer-type-def type-id='type-id-1023' size-in-bits='64' id='type-id-1024'/>
    <pointer-type-def type-id='type-id-1025' size-in-bits='64' id='type-id-1026'/>
    <pointer-type-def type-id='type-id-1027' size-in-bits='64' id='type-id-1028'/>
    <pointer-type-def type-id='type-id-1029' size-in-bits='64' id='type-id-1030'/>
    <pointer-type-def type-id='type-id-1031' size-in-bits='64' id='type-id-1032'/>
    <pointer-type-def type-id='type-id-1033' size-in-bits='64' id='type-id-1034'/>
    <pointer-type-def type-id='type-id-1035' size-in-bits='64' id='type-id-1036'/>
    <pointer-type-def type-id='type-id-1037' size-in-bits='64' id='type-id-1038'/>
    <pointer-type-def type-id='type-id-1039' size-in-bits='64' id='type-id-1040'/>
    <pointer-type-def type-id='type-id-1041' size-in-bits='64' id='type-id-1042'/>
    <pointer-type-def type-id='type-id-1043' size-in-bits='64' id='type-id-1044'/>
    <pointer-type-def type-id='type-id-1045' size-in-bits='64' id='type-id-1046'/>
    <pointer-type-def type-id='type-id-1047' size-in-bits='64' id='type-id-1048'/>
    <pointer-type-def type-id='type-id-1049' size-in-bits='64' id='type-id-1050'/>
    <pointer-type-def type-id='type-id-1051' size-in-bits='64' id='type-id-1052'/>
    <pointer-type-def type-id='type-id-1053' size-in-bits='64' id='type-id-1054'/>
    <pointer-type-def type-id='type-id-1055' size-in-bits='64' id='type-id-1056'/>
    <pointer-type-def type-id='type-id-1057' size-in-bits='64' id='type-id-1058'/>
    <pointer-type-def type-id='type-id-1059' size-in-bits='64' id='type-id-1060'/>
    <pointer-type-def type-id='type-id-1061' size-in-bits='64' id='type-id-1062'/>
    <pointer-type-def type-id='type-id-1063' size-in-bits='64' id='type-id-1064'/>
    <pointer-type-def type-id='type-id-1065' size-in-bits='64' id='type-id-1066'/>
    <pointer-type-def type-id='type-id-1067' size-in-bits='64' id='type-id-1068'/>
    <pointer-type-def type-id='type-id-1069' size-in-bits='64' id='type-id-1070'/>
    <pointer-type-def type-id='type-id-1071' size-in-bits='64' id='type-id-1072'/>
    <pointer-type-def type-id='type-id-1073' size-in-bits='64' id='type-id-1074'/>
    <pointer-type-def type-id='type-id-1075' size-in-bits='64' id='type-id-1076'/>
    <pointer-type-def type-id='type-id-1077' size-in-bits='64' id='type-id-1078'/>
    <pointer-type-def type-id='type-id-1079' size-in-bits='64' id='type-id-1080'/>
    <pointer-type-def type-id='type-id-1081' size-in-bits='64' id='type-id-1082'/>
    <pointer-type-def type-id='type-id-1083' size-in-bits='64' id='type-id-1084'/>
    <pointer-type-def type-id='type-id-1085' size-in-bits='64' id='type-id-1086'/>
    <pointer-type-def type-id='type-id-1087' size-in-bits='64' id='type-id-1088'/>
    <pointer-type-def type-id='type-id-1089' size-in-bits='64' id='type-id-1090'/>
    <pointer-type-def type-id='type-id-1091' size-in-bits='64' id='type-id-1092'/>
    <pointer-type-def type-id='type-id-1093' size-in-bits='64' id='type-id-1094'/>
    <pointer-type-def type-id='type-id-1095' size-in-bits='64' id='type-id-1096'/>
    <pointer-type-def type-id='type-id-1097' size-in-bits='64' id='type-id-1098'/>
    <pointer-type-def type-id='type-id-1099' size-in-bits='64' id='type-id-1100'/>
    <pointer-type-def type-id='type-id-1101' size-in-bits='64' id='type-id-1102'/>
    <pointer-type-def type-id='type-id-1103' size-in-bits='64' id='type-id-1104'/>
    <pointer-type-def type-id='type-id-1105' size-in-bits='64' id='type-id-1106'/>
    <pointer-type-def type-id='type-id-1107' size-in-bits='64' id='type-id-1108'/>
    <pointer-type-def type-id='type-id-1109' size-in-bits='64' id='type-id-1110'/>
    <pointer-type-def type-id='type-id-1111' size-in-bits='64' id='type-id-1112'/>
    <pointer-type-def type-id='type-id-1113' size-in-bits='64' id='type-id-1114'/>
    <pointer-type-def type-id='type-id-1115' size-in-bits='64' id='type-id-1116'/>
    <pointer-type-def type-id='type-id-1117' size-in-bits='64' id='type-id-1118'/>
    <pointer-type-def type-id='type-id-1119' size-in-bits='64' id='type-id-1120'/>
    <pointer-type-def type-id='type-id-1121' size-in-bits='64' id='type-id-1122'/>
    <pointer-type-def type-id='type-id-1123' size-in-bits='64' id='type-id-1124'/>
    <pointer-type-def type-id='type-id-1125' size-in-bits='64' id='type-id-1126'/>
    <pointer-type-def type-id='type-id-1127' size-in-bits='64' id='type-id-1128'/>
    <pointer-type-def type-id='type-id-1129' size-in-bits='64' id='type-id-1130'/>
    <pointer-type-def type-id='type-id-1131' size-in-bits='64' id='type-id-1132'/>
    <pointer-type-def type-id='type-id-1133' size-in-bits='64' id='type-id-1134'/>
    <pointer-type-def type-id='type-id-1135' size-in-bits='64' id='type-id-1136'/>
    <pointer-type-def type-id='type-id-1137' size-in-bits='64' id='type-id-1138'/>
    <pointer-type-def type-id='type-id-1139' size-in-bits='64' id='type-id-1140'/>
    <pointer-type-def type-id='type-id-1141' size-in-bits='64' id='type-id-1142'/>
    <pointer-type-def type-id='type-id-1143' size-in-bits='64' id='type-id-1144'/>
    <pointer-type-def type-id='type-id-1145' size-in-bits='64' id='type-id-1146'/>
    <pointer-type-def type-id='type-id-1147' size-in-bits='64' id='type-id-1148'/>
    <pointer-type-def type-id='type-id-1149' size-in-bits='64' id='type-id-1150'/>
    <pointer-type-def type-id='type-id-1151' size-in-bits='64' id='type-id-1152'/>
    <pointer-type-def type-id='type-id-1153' size-in-bits='64' id='type-id-1154'/>
    <pointer-type-def type-id='type-id-1155' size-in-bits='64' id='type-id-1156'/>
    <pointer-type-def type-id='type-id-1157' size-in-bits='64' id='type-id-1158'/>
    <pointer-type-def type-id='type-id-1159' size-in-bits='64' id='type-id-1160'/>
    <pointer-type-def type-id='type-id-1161' size-in-bits='64' id='type-id-1162'/>
    <pointer-type-def type-id='type-id-1163' size-in-bits='64' id='type-id-1164'/>
    <pointer-type-def type-id='type-id-1165' size-in-bits='64' id='type-id-1166'/>
    <pointer-type-def type-id='type-id-1167' size-in-bits='64' id='type-id-1168'/>
    <pointer-type-def type-id='type-id-1169' size-in-bits='64' id='type-id-1170'/>
    <pointer-type-def type-id='type-id-1171' size-in-bits='64' id='type-id-1172'/>
    <pointer-type-def type-id='type-id-1173' size-in-bits='64' id='type-id-1174'/>
    <pointer-type-def type-id='type-id-1175' size-in-bits='64' id='type-id-1176'/>
    <pointer-type-def type-id='type-id-1177' size-in-bits='64' id='type-id-1178'/>
    <pointer-type-def type-id='type-id-1179' size-in-bits='64' id='type-id-1180'/>
    <pointer-type-def type-id='type-id-1181' size-in-bits='64' id='type-id-1182'/>
    <pointer-type-def type-id='type-id-1183' size-in-bits='64' id='type-id-1184'/>
    <pointer-type-def type-id='type-id-1185' size-in-bits='64' id='type-id-1186'/>
    <pointer-type-def type-id='type-id-1187' size-in-bits='64' id='type-id-1188'/>
    <pointer-type-def type-id='type-id-1189' size-in-bits='64' id='type-id-1190'/>
    <pointer-type-def type-id='type-id-1191' size-in-bits='64' id='type-id-1192'/>
    <pointer-type-def type-id='type-id-1193' size-in-bits='64' id='type-id-1194'/>
    <pointer-type-def type-id='type-id-1195' size-in-bits='64' id='type-id-1196'/>
    <pointer-type-def type-id='type-id-1197' size-in-bits='64' id='type-id-430'/>
    <pointer-type-def type-id='type-id-1198' size-in-bits='64' id='type-id-471'/>
    <pointer-type-def type-id='type-id-471' size-in-bits='64' id='type-id-1199'/>
    <pointer-type-def type-id='type-id-1200' size-in-bits='64' id='type-id-429'/>
    <pointer-type-def type-id='type-id-1201' size-in-bits='64' id='type-id-586'/>
    <pointer-type-def type-id='type-id-1202' size-in-bits='64' id='type-id-439'/>
    <pointer-type-def type-id='type-id-1203' size-in-bits='64' id='type-id-540'/>
    <pointer-type-def type-id='type-id-1204' size-in-bits='64' id='type-id-470'/>
    <pointer-type-def type-id='type-id-470' size-in-bits='64' id='type-id-1205'/>
    <pointer-type-def type-id='type-id-1206' size-in-bits='64' id='type-id-476'/>
    <pointer-type-def type-id='type-id-476' size-in-bits='64' id='type-id-1207'/>
    <pointer-type-def type-id='type-id-1208' size-in-bits='64' id='type-id-589'/>
    <pointer-type-def type-id='type-id-1209' size-in-bits='64' id='type-id-438'/>
    <pointer-type-def type-id='type-id-1210' size-in-bits='64' id='type-id-475'/>
    <pointer-type-def type-id='type-id-475' size-in-bits='64' id='type-id-1211'/>
    <pointer-type-def type-id='type-id-1212' size-in-bits='64' id='type-id-1213'/>
    <pointer-type-def type-id='type-id-1214' size-in-bits='64' id='type-id-1215'/>
    <pointer-type-def type-id='type-id-1216' size-in-bits='64' id='type-id-512'/>
    <pointer-type-def type-id='type-id-1217' size-in-bits='64' id='type-id-1218'/>
    <pointer-type-def type-id='type-id-1219' size-in-bits='64' id='type-id-1220'/>
    <pointer-type-def type-id='type-id-1221' size-in-bits='64' id='type-id-402'/>
    <pointer-type-def type-id='type-id-402' size-in-bits='64' id='type-id-1222'/>
    <pointer-type-def type-id='type-id-1223' size-in-bits='64' id='type-id-1224'/>
    <pointer-type-def type-id='type-id-1225' size-in-bits='64' id='type-id-550'/>
    <pointer-type-def type-id='type-id-1226' size-in-bits='64' id='type-id-403'/>
    <pointer-type-def type-id='type-id-403' size-in-bits='64' id='type-id-1227'/>
    <pointer-type-def type-id='type-id-1228' size-in-bits='64' id='type-id-425'/>
    <pointer-type-def type-id='type-id-1229' size-in-bits='64' id='type-id-591'/>
    <pointer-type-def type-id='type-id-401' size-in-bits='64' id='type-id-1230'/>
    <pointer-type-def type-id='type-id-460' size-in-bits='64' id='type-id-1231'/>
    <pointer-type-def type-id='type-id-422' size-in-bits='64' id='type-id-1232'/>
    <pointer-type-def type-id='type-id-1233' size-in-bits='64' id='type-id-1234'/>
    <pointer-type-def type-id='type-id-1235' size-in-bits='64' id='type-id-411'/>
    <pointer-type-def type-id='type-id-1236' size-in-bits='64' id='type-id-408'/>
    <pointer-type-def type-id='type-id-1237' size-in-bits='64' id='type-id-1238'/>
    <pointer-type-def type-id='type-id-1239' size-in-bits='64' id='type-id-1240'/>
    <pointer-type-def type-id='type-id-1241' size-in-bits='64' id='type-id-1242'/>
    <pointer-type-def type-id='type-id-1243' size-in-bits='64' id='type-id-1244'/>
    <pointer-type-def type-id='type-id-1245' size-in-bits='64' id='type-id-1246'/>
    <pointer-type-def type-id='type-id-1247' size-in-bits='64' id='type-id-1248'/>
    <pointer-type-def type-id='type-id-1249' size-in-bits='64' id='type-id-1250'/>
    <pointer-type-def type-id='type-id-1251' size-in-bits='64' id='type-id-1252'/>
    <pointer-type-def type-id='type-id-1253' size-in-bits='64' id='type-id-1254'/>
    <pointer-type-def type-id='type-id-1255' size-in-bits='64' id='type-id-1256'/>
    <pointer-type-def type-id='type-id-1257' size-in-bits='64' id='type-id-1258'/>
    <pointer-type-def type-id='type-id-1259' size-in-bits='64' id='type-id-1260'/>
    <pointer-type-def type-id='type-id-1261' size-in-bits='64' id='type-id-1262'/>
    <pointer-type-def type-id='type-id-1263' size-in-bits='64' id='type-id-1264'/>
    <pointer-type-def type-id='type-id-1265' size-in-bits='64' id='type-id-1266'/>
    <pointer-type-def type-id='type-id-1267' size-in-bits='64' id='type-id-1268'/>
    <pointer-type-def type-id='type-id-1269' size-in-bits='64' id='type-id-1270'/>
    <pointer-type-def type-id='type-id-1271' size-in-bits='64' id='type-id-1272'/>
    <pointer-type-def type-id='type-id-1273' size-in-bits='64' id='type-id-1274'/>
    <pointer-type-def type-id='type-id-1275' size-in-bits='64' id='type-id-431'/>
    <pointer-type-def type-id='type-id-1276' size-in-bits='64' id='type-id-1277'/>
    <pointer-type-def type-id='type-id-1278' size-in-bits='64' id='type-id-436'/>
    <pointer-type-def type-id='type-id-1279' size-in-bits='64' id='type-id-1280'/>
    <pointer-type-def type-id='type-id-1281' size-in-bits='64' id='type-id-427'/>
    <pointer-type-def type-id='type-id-1282' size-in-bits='64' id='type-id-418'/>
    <pointer-type-def type-id='type-id-1283' size-in-bits='64' id='type-id-1284'/>
    <pointer-type-def type-id='type-id-1285' size-in-bits='64' id='type-id-1286'/>
    <pointer-type-def type-id='type-id-1287' size-in-bits='64' id='type-id-435'/>
    <qualified-type-def type-id='type-id-418' const='yes' id='type-id-1288'/>
    <pointer-type-def type-id='type-id-1288' size-in-bits='64' id='type-id-1289'/>
    <pointer-type-def type-id='type-id-418' size-in-bits='64' id='type-id-1290'/>
    <class-decl name='tn_bridge_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-517'/>
    <class-decl name='tn_bridge_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-519'/>
    <class-decl name='tn_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-528'/>
    <class-decl name='tn_calibration' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-530'/>
    <class-decl name='tn_callback' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-533'/>
    <class-decl name='tn_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-536'/>
    <class-decl name='tn_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-538'/>
    <class-decl name='tn_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-543'/>
    <class-decl name='tn_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-547'/>
    <class-decl name='tn_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-552'/>
    <class-decl name='tn_kernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-559'/>
    <class-decl name='tn_length' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-563'/>
    <class-decl name='tn_network' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-568'/>
    <class-decl name='tn_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-579'/>
    <class-decl name='tn_runtime' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-595'/>
    <class-decl name='tn_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-599'/>
    <class-decl name='tn_timing_cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-602'/>
    <class-decl name='tn_vision' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-605'/>
    <class-decl name='tn_vision_results' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-611'/>
    <type-decl name='void' id='type-id-1282'/>
    <var-decl name='type_of_tn_add_activation' type-id='type-id-1140' mangled-name='type_of_tn_add_activation' visibility='default' elf-symbol-id='type_of_tn_add_activation'/>
    <var-decl name='type_of_tn_add_attention' type-id='type-id-1110' mangled-name='type_of_tn_add_attention' visibility='default' elf-symbol-id='type_of_tn_add_attention'/>
    <var-decl name='type_of_tn_add_cache_update' type-id='type-id-1102' mangled-name='type_of_tn_add_cache_update' visibility='default' elf-symbol-id='type_of_tn_add_cache_update'/>
    <var-decl name='type_of_tn_add_cast' type-id='type-id-1142' mangled-name='type_of_tn_add_cast' visibility='default' elf-symbol-id='type_of_tn_add_cast'/>
    <var-decl name='type_of_tn_add_concatenation' type-id='type-id-1090' mangled-name='type_of_tn_add_concatenation' visibility='default' elf-symbol-id='type_of_tn_add_concatenation'/>
    <var-decl name='type_of_tn_add_convolution' type-id='type-id-1112' mangled-name='type_of_tn_add_convolution' visibility='default' elf-symbol-id='type_of_tn_add_convolution'/>
    <var-decl name='type_of_tn_add_cumulative_sum' type-id='type-id-1136' mangled-name='type_of_tn_add_cumulative_sum' visibility='default' elf-symbol-id='type_of_tn_add_cumulative_sum'/>
    <var-decl name='type_of_tn_add_deconvolution' type-id='type-id-1112' mangled-name='type_of_tn_add_deconvolution' visibility='default' elf-symbol-id='type_of_tn_add_deconvolution'/>
    <var-decl name='type_of_tn_add_dequantize' type-id='type-id-1114' mangled-name='type_of_tn_add_dequantize' visibility='default' elf-symbol-id='type_of_tn_add_dequantize'/>
    <var-decl name='type_of_tn_add_dynamic_quantize' type-id='type-id-1102' mangled-name='type_of_tn_add_dynamic_quantize' visibility='default' elf-symbol-id='type_of_tn_add_dynamic_quantize'/>
    <var-decl name='type_of_tn_add_einsum' type-id='type-id-1096' mangled-name='type_of_tn_add_einsum' visibility='default' elf-symbol-id='type_of_tn_add_einsum'/>
    <var-decl name='type_of_tn_add_elementwise' type-id='type-id-1124' mangled-name='type_of_tn_add_elementwise' visibility='default' elf-symbol-id='type_of_tn_add_elementwise'/>
    <var-decl name='type_of_tn_add_fill' type-id='type-id-1098' mangled-name='type_of_tn_add_fill' visibility='default' elf-symbol-id='type_of_tn_add_fill'/>
    <var-decl name='type_of_tn_add_fully_connected' type-id='type-id-1102' mangled-name='type_of_tn_add_fully_connected' visibility='default' elf-symbol-id='type_of_tn_add_fully_connected'/>
    <var-decl name='type_of_tn_add_gather' type-id='type-id-1126' mangled-name='type_of_tn_add_gather' visibility='default' elf-symbol-id='type_of_tn_add_gather'/>
    <var-decl name='type_of_tn_add_grid_sample' type-id='type-id-1128' mangled-name='type_of_tn_add_grid_sample' visibility='default' elf-symbol-id='type_of_tn_add_grid_sample'/>
    <var-decl name='type_of_tn_add_group_normalization' type-id='type-id-1116' mangled-name='type_of_tn_add_group_normalization' visibility='default' elf-symbol-id='type_of_tn_add_group_normalization'/>
    <var-decl name='type_of_tn_add_identity' type-id='type-id-1092' mangled-name='type_of_tn_add_identity' visibility='default' elf-symbol-id='type_of_tn_add_identity'/>
    <var-decl name='type_of_tn_add_if' type-id='type-id-1086' mangled-name='type_of_tn_add_if' visibility='default' elf-symbol-id='type_of_tn_add_if'/>
    <var-decl name='type_of_tn_add_layer_normalization' type-id='type-id-1116' mangled-name='type_of_tn_add_layer_normalization' visibility='default' elf-symbol-id='type_of_tn_add_layer_normalization'/>
    <var-decl name='type_of_tn_add_loop' type-id='type-id-1084' mangled-name='type_of_tn_add_loop' visibility='default' elf-symbol-id='type_of_tn_add_loop'/>
    <var-decl name='type_of_tn_add_lrn' type-id='type-id-1138' mangled-name='type_of_tn_add_lrn' visibility='default' elf-symbol-id='type_of_tn_add_lrn'/>
    <var-decl name='type_of_tn_add_matrix_multiply' type-id='type-id-1094' mangled-name='type_of_tn_add_matrix_multiply' visibility='default' elf-symbol-id='type_of_tn_add_matrix_multiply'/>
    <var-decl name='type_of_tn_add_nms' type-id='type-id-1120' mangled-name='type_of_tn_add_nms' visibility='default' elf-symbol-id='type_of_tn_add_nms'/>
    <var-decl name='type_of_tn_add_non_zero' type-id='type-id-1092' mangled-name='type_of_tn_add_non_zero' visibility='default' elf-symbol-id='type_of_tn_add_non_zero'/>
    <var-decl name='type_of_tn_add_one_hot' type-id='type-id-1114' mangled-name='type_of_tn_add_one_hot' visibility='default' elf-symbol-id='type_of_tn_add_one_hot'/>
    <var-decl name='type_of_tn_add_padding' type-id='type-id-1130' mangled-name='type_of_tn_add_padding' visibility='default' elf-symbol-id='type_of_tn_add_padding'/>
    <var-decl name='type_of_tn_add_parametric_relu' type-id='type-id-1098' mangled-name='type_of_tn_add_parametric_relu' visibility='default' elf-symbol-id='type_of_tn_add_parametric_relu'/>
    <var-decl name='type_of_tn_add_pooling' type-id='type-id-1134' mangled-name='type_of_tn_add_pooling' visibility='default' elf-symbol-id='type_of_tn_add_pooling'/>
    <var-decl name='type_of_tn_add_quantize' type-id='type-id-1114' mangled-name='type_of_tn_add_quantize' visibility='default' elf-symbol-id='type_of_tn_add_quantize'/>
    <var-decl name='type_of_tn_add_ragged_softmax' type-id='type-id-1098' mangled-name='type_of_tn_add_ragged_softmax' visibility='default' elf-symbol-id='type_of_tn_add_ragged_softmax'/>
    <var-decl name='type_of_tn_add_range' type-id='type-id-1102' mangled-name='type_of_tn_add_range' visibility='default' elf-symbol-id='type_of_tn_add_range'/>
    <var-decl name='type_of_tn_add_reduce' type-id='type-id-1144' mangled-name='type_of_tn_add_reduce' visibility='default' elf-symbol-id='type_of_tn_add_reduce'/>
    <var-decl name='type_of_tn_add_reshape' type-id='type-id-1098' mangled-name='type_of_tn_add_reshape' visibility='default' elf-symbol-id='type_of_tn_add_reshape'/>
    <var-decl name='type_of_tn_add_resize' type-id='type-id-1118' mangled-name='type_of_tn_add_resize' visibility='default' elf-symbol-id='type_of_tn_add_resize'/>
    <var-decl name='type_of_tn_add_reverse_sequence' type-id='type-id-1100' mangled-name='type_of_tn_add_reverse_sequence' visibility='default' elf-symbol-id='type_of_tn_add_reverse_sequence'/>
    <var-decl name='type_of_tn_add_rotary_embedding' type-id='type-id-1106' mangled-name='type_of_tn_add_rotary_embedding' visibility='default' elf-symbol-id='type_of_tn_add_rotary_embedding'/>
    <var-decl name='type_of_tn_add_scale' type-id='type-id-1104' mangled-name='type_of_tn_add_scale' visibility='default' elf-symbol-id='type_of_tn_add_scale'/>
    <var-decl name='type_of_tn_add_scatter' type-id='type-id-1118' mangled-name='type_of_tn_add_scatter' visibility='default' elf-symbol-id='type_of_tn_add_scatter'/>
    <var-decl name='type_of_tn_add_select' type-id='type-id-1102' mangled-name='type_of_tn_add_select' visibility='default' elf-symbol-id='type_of_tn_add_select'/>
    <var-decl name='type_of_tn_add_shape' type-id='type-id-1092' mangled-name='type_of_tn_add_shape' visibility='default' elf-symbol-id='type_of_tn_add_shape'/>
    <var-decl name='type_of_tn_add_slice' type-id='type-id-1108' mangled-name='type_of_tn_add_slice' visibility='default' elf-symbol-id='type_of_tn_add_slice'/>
    <var-decl name='type_of_tn_add_softmax' type-id='type-id-1142' mangled-name='type_of_tn_add_softmax' visibility='default' elf-symbol-id='type_of_tn_add_softmax'/>
    <var-decl name='type_of_tn_add_squeeze' type-id='type-id-1146' mangled-name='type_of_tn_add_squeeze' visibility='default' elf-symbol-id='type_of_tn_add_squeeze'/>
    <var-decl name='type_of_tn_add_top_k' type-id='type-id-1122' mangled-name='type_of_tn_add_top_k' visibility='default' elf-symbol-id='type_of_tn_add_top_k'/>
    <var-decl name='type_of_tn_add_transpose' type-id='type-id-1132' mangled-name='type_of_tn_add_transpose' visibility='default' elf-symbol-id='type_of_tn_add_transpose'/>
    <var-decl name='type_of_tn_add_unary' type-id='type-id-1142' mangled-name='type_of_tn_add_unary' visibility='default' elf-symbol-id='type_of_tn_add_unary'/>
    <var-decl name='type_of_tn_add_unsqueeze' type-id='type-id-1146' mangled-name='type_of_tn_add_unsqueeze' visibility='default' elf-symbol-id='type_of_tn_add_unsqueeze'/>
    <var-decl name='type_of_tn_allocator_create' type-id='type-id-917' mangled-name='type_of_tn_allocator_create' visibility='default' elf-symbol-id='type_of_tn_allocator_create'/>
    <var-decl name='type_of_tn_backend_name' type-id='type-id-651' mangled-name='type_of_tn_backend_name' visibility='default' elf-symbol-id='type_of_tn_backend_name'/>
    <var-decl name='type_of_tn_backend_resolve' type-id='type-id-897' mangled-name='type_of_tn_backend_resolve' visibility='default' elf-symbol-id='type_of_tn_backend_resolve'/>
    <var-decl name='type_of_tn_builder_build' type-id='type-id-923' mangled-name='type_of_tn_builder_build' visibility='default' elf-symbol-id='type_of_tn_builder_build'/>
    <var-decl name='type_of_tn_builder_calibrate' type-id='type-id-921' mangled-name='type_of_tn_builder_calibrate' visibility='default' elf-symbol-id='type_of_tn_builder_calibrate'/>
    <var-decl name='type_of_tn_builder_create' type-id='type-id-998' mangled-name='type_of_tn_builder_create' visibility='default' elf-symbol-id='type_of_tn_builder_create'/>
    <var-decl name='type_of_tn_builder_destroy' type-id='type-id-1238' mangled-name='type_of_tn_builder_destroy' visibility='default' elf-symbol-id='type_of_tn_builder_destroy'/>
    <var-decl name='type_of_tn_builder_limit_error' type-id='type-id-925' mangled-name='type_of_tn_builder_limit_error' visibility='default' elf-symbol-id='type_of_tn_builder_limit_error'/>
    <var-decl name='type_of_tn_builder_set_allocator' type-id='type-id-994' mangled-name='type_of_tn_builder_set_allocator' visibility='default' elf-symbol-id='type_of_tn_builder_set_allocator'/>
    <var-decl name='type_of_tn_builder_set_error_recorder' type-id='type-id-994' mangled-name='type_of_tn_builder_set_error_recorder' visibility='default' elf-symbol-id='type_of_tn_builder_set_error_recorder'/>
    <var-decl name='type_of_tn_bytes_free' type-id='type-id-431' mangled-name='type_of_tn_bytes_free' visibility='default' elf-symbol-id='type_of_tn_bytes_free'/>
    <var-decl name='type_of_tn_calibration_create' type-id='type-id-1215' mangled-name='type_of_tn_calibration_create' visibility='default' elf-symbol-id='type_of_tn_calibration_create'/>
    <var-decl name='type_of_tn_calibration_destroy' type-id='type-id-1240' mangled-name='type_of_tn_calibration_destroy' visibility='default' elf-symbol-id='type_of_tn_calibration_destroy'/>
    <var-decl name='type_of_tn_calibration_serialize' type-id='type-id-927' mangled-name='type_of_tn_calibration_serialize' visibility='default' elf-symbol-id='type_of_tn_calibration_serialize'/>
    <var-decl name='type_of_tn_callback_fire_test_event' type-id='type-id-996' mangled-name='type_of_tn_callback_fire_test_event' visibility='default' elf-symbol-id='type_of_tn_callback_fire_test_event'/>
    <var-decl name='type_of_tn_callback_get_state' type-id='type-id-929' mangled-name='type_of_tn_callback_get_state' visibility='default' elf-symbol-id='type_of_tn_callback_get_state'/>
    <var-decl name='type_of_tn_callback_release' type-id='type-id-1242' mangled-name='type_of_tn_callback_release' visibility='default' elf-symbol-id='type_of_tn_callback_release'/>
    <var-decl name='type_of_tn_callback_set_finalizer' type-id='type-id-1004' mangled-name='type_of_tn_callback_set_finalizer' visibility='default' elf-symbol-id='type_of_tn_callback_set_finalizer'/>
    <var-decl name='type_of_tn_check_version' type-id='type-id-897' mangled-name='type_of_tn_check_version' visibility='default' elf-symbol-id='type_of_tn_check_version'/>
    <var-decl name='type_of_tn_config_create' type-id='type-id-919' mangled-name='type_of_tn_config_create' visibility='default' elf-symbol-id='type_of_tn_config_create'/>
    <var-decl name='type_of_tn_config_destroy' type-id='type-id-1244' mangled-name='type_of_tn_config_destroy' visibility='default' elf-symbol-id='type_of_tn_config_destroy'/>
    <var-decl name='type_of_tn_config_has_monitor' type-id='type-id-623' mangled-name='type_of_tn_config_has_monitor' visibility='default' elf-symbol-id='type_of_tn_config_has_monitor'/>
    <var-decl name='type_of_tn_config_mark_debug_tensor' type-id='type-id-1006' mangled-name='type_of_tn_config_mark_debug_tensor' visibility='default' elf-symbol-id='type_of_tn_config_mark_debug_tensor'/>
    <var-decl name='type_of_tn_config_set_calibration' type-id='type-id-1014' mangled-name='type_of_tn_config_set_calibration' visibility='default' elf-symbol-id='type_of_tn_config_set_calibration'/>
    <var-decl name='type_of_tn_config_set_layer_precision' type-id='type-id-1012' mangled-name='type_of_tn_config_set_layer_precision' visibility='default' elf-symbol-id='type_of_tn_config_set_layer_precision'/>
    <var-decl name='type_of_tn_config_set_metadata' type-id='type-id-1008' mangled-name='type_of_tn_config_set_metadata' visibility='default' elf-symbol-id='type_of_tn_config_set_metadata'/>
    <var-decl name='type_of_tn_config_set_monitor' type-id='type-id-1016' mangled-name='type_of_tn_config_set_monitor' visibility='default' elf-symbol-id='type_of_tn_config_set_monitor'/>
    <var-decl name='type_of_tn_config_set_shape_range' type-id='type-id-1020' mangled-name='type_of_tn_config_set_shape_range' visibility='default' elf-symbol-id='type_of_tn_config_set_shape_range'/>
    <var-decl name='type_of_tn_config_set_tensor_format' type-id='type-id-1010' mangled-name='type_of_tn_config_set_tensor_format' visibility='default' elf-symbol-id='type_of_tn_config_set_tensor_format'/>
    <var-decl name='type_of_tn_config_set_timing_cache' type-id='type-id-1018' mangled-name='type_of_tn_config_set_timing_cache' visibility='default' elf-symbol-id='type_of_tn_config_set_timing_cache'/>
    <var-decl name='type_of_tn_context_create' type-id='type-id-1074' mangled-name='type_of_tn_context_create' visibility='default' elf-symbol-id='type_of_tn_context_create'/>
    <var-decl name='type_of_tn_context_destroy' type-id='type-id-1246' mangled-name='type_of_tn_context_destroy' visibility='default' elf-symbol-id='type_of_tn_context_destroy'/>
    <var-decl name='type_of_tn_context_enqueue' type-id='type-id-1048' mangled-name='type_of_tn_context_enqueue' visibility='default' elf-symbol-id='type_of_tn_context_enqueue'/>
    <var-decl name='type_of_tn_context_get_address' type-id='type-id-933' mangled-name='type_of_tn_context_get_address' visibility='default' elf-symbol-id='type_of_tn_context_get_address'/>
    <var-decl name='type_of_tn_context_get_shape' type-id='type-id-1038' mangled-name='type_of_tn_context_get_shape' visibility='default' elf-symbol-id='type_of_tn_context_get_shape'/>
    <var-decl name='type_of_tn_context_has_profiler' type-id='type-id-625' mangled-name='type_of_tn_context_has_profiler' visibility='default' elf-symbol-id='type_of_tn_context_has_profiler'/>
    <var-decl name='type_of_tn_context_inspect' type-id='type-id-1028' mangled-name='type_of_tn_context_inspect' visibility='default' elf-symbol-id='type_of_tn_context_inspect'/>
    <var-decl name='type_of_tn_context_own_output' type-id='type-id-1030' mangled-name='type_of_tn_context_own_output' visibility='default' elf-symbol-id='type_of_tn_context_own_output'/>
    <var-decl name='type_of_tn_context_report_to_profiler' type-id='type-id-1026' mangled-name='type_of_tn_context_report_to_profiler' visibility='default' elf-symbol-id='type_of_tn_context_report_to_profiler'/>
    <var-decl name='type_of_tn_context_run' type-id='type-id-1042' mangled-name='type_of_tn_context_run' visibility='default' elf-symbol-id='type_of_tn_context_run'/>
    <var-decl name='type_of_tn_context_scratch_size' type-id='type-id-1044' mangled-name='type_of_tn_context_scratch_size' visibility='default' elf-symbol-id='type_of_tn_context_scratch_size'/>
    <var-decl name='type_of_tn_context_set_address' type-id='type-id-1040' mangled-name='type_of_tn_context_set_address' visibility='default' elf-symbol-id='type_of_tn_context_set_address'/>
    <var-decl name='type_of_tn_context_set_allocator' type-id='type-id-1046' mangled-name='type_of_tn_context_set_allocator' visibility='default' elf-symbol-id='type_of_tn_context_set_allocator'/>
    <var-decl name='type_of_tn_context_set_cancelled' type-id='type-id-1248' mangled-name='type_of_tn_context_set_cancelled' visibility='default' elf-symbol-id='type_of_tn_context_set_cancelled'/>
    <var-decl name='type_of_tn_context_set_debug_listener' type-id='type-id-1046' mangled-name='type_of_tn_context_set_debug_listener' visibility='default' elf-symbol-id='type_of_tn_context_set_debug_listener'/>
    <var-decl name='type_of_tn_context_set_debug_state' type-id='type-id-1032' mangled-name='type_of_tn_context_set_debug_state' visibility='default' elf-symbol-id='type_of_tn_context_set_debug_state'/>
    <var-decl name='type_of_tn_context_set_enqueue_emits_profile' type-id='type-id-1024' mangled-name='type_of_tn_context_set_enqueue_emits_profile' visibility='default' elf-symbol-id='type_of_tn_context_set_enqueue_emits_profile'/>
    <var-decl name='type_of_tn_context_set_error_recorder' type-id='type-id-1046' mangled-name='type_of_tn_context_set_error_recorder' visibility='default' elf-symbol-id='type_of_tn_context_set_error_recorder'/>
    <var-decl name='type_of_tn_context_set_input_shape' type-id='type-id-1034' mangled-name='type_of_tn_context_set_input_shape' visibility='default' elf-symbol-id='type_of_tn_context_set_input_shape'/>
    <var-decl name='type_of_tn_context_set_output_allocator' type-id='type-id-1036' mangled-name='type_of_tn_context_set_output_allocator' visibility='default' elf-symbol-id='type_of_tn_context_set_output_allocator'/>
    <var-decl name='type_of_tn_context_set_profile' type-id='type-id-1050' mangled-name='type_of_tn_context_set_profile' visibility='default' elf-symbol-id='type_of_tn_context_set_profile'/>
    <var-decl name='type_of_tn_context_set_profiler' type-id='type-id-1046' mangled-name='type_of_tn_context_set_profiler' visibility='default' elf-symbol-id='type_of_tn_context_set_profiler'/>
    <var-decl name='type_of_tn_context_set_scratch' type-id='type-id-1052' mangled-name='type_of_tn_context_set_scratch' visibility='default' elf-symbol-id='type_of_tn_context_set_scratch'/>
    <var-decl name='type_of_tn_context_synchronize' type-id='type-id-1022' mangled-name='type_of_tn_context_synchronize' visibility='default' elf-symbol-id='type_of_tn_context_synchronize'/>
    <var-decl name='type_of_tn_convert' type-id='type-id-1224' mangled-name='type_of_tn_convert' visibility='default' elf-symbol-id='type_of_tn_convert'/>
    <var-decl name='type_of_tn_debug_listener_create' type-id='type-id-1184' mangled-name='type_of_tn_debug_listener_create' visibility='default' elf-symbol-id='type_of_tn_debug_listener_create'/>
    <var-decl name='type_of_tn_device_allocate' type-id='type-id-1062' mangled-name='type_of_tn_device_allocate' visibility='default' elf-symbol-id='type_of_tn_device_allocate'/>
    <var-decl name='type_of_tn_device_copy' type-id='type-id-1066' mangled-name='type_of_tn_device_copy' visibility='default' elf-symbol-id='type_of_tn_device_copy'/>
    <var-decl name='type_of_tn_device_count' type-id='type-id-897' mangled-name='type_of_tn_device_count' visibility='default' elf-symbol-id='type_of_tn_device_count'/>
    <var-decl name='type_of_tn_device_destroy' type-id='type-id-1250' mangled-name='type_of_tn_device_destroy' visibility='default' elf-symbol-id='type_of_tn_device_destroy'/>
    <var-decl name='type_of_tn_device_free' type-id='type-id-1252' mangled-name='type_of_tn_device_free' visibility='default' elf-symbol-id='type_of_tn_device_free'/>
    <var-decl name='type_of_tn_device_get_properties' type-id='type-id-935' mangled-name='type_of_tn_device_get_properties' visibility='default' elf-symbol-id='type_of_tn_device_get_properties'/>
    <var-decl name='type_of_tn_device_is_lost' type-id='type-id-627' mangled-name='type_of_tn_device_is_lost' visibility='default' elf-symbol-id='type_of_tn_device_is_lost'/>
    <var-decl name='type_of_tn_device_open' type-id='type-id-1180' mangled-name='type_of_tn_device_open' visibility='default' elf-symbol-id='type_of_tn_device_open'/>
    <var-decl name='type_of_tn_device_synchronize' type-id='type-id-1058' mangled-name='type_of_tn_device_synchronize' visibility='default' elf-symbol-id='type_of_tn_device_synchronize'/>
    <var-decl name='type_of_tn_dtype_name' type-id='type-id-651' mangled-name='type_of_tn_dtype_name' visibility='default' elf-symbol-id='type_of_tn_dtype_name'/>
    <var-decl name='type_of_tn_dtype_size' type-id='type-id-891' mangled-name='type_of_tn_dtype_size' visibility='default' elf-symbol-id='type_of_tn_dtype_size'/>
    <var-decl name='type_of_tn_engine_backend' type-id='type-id-893' mangled-name='type_of_tn_engine_backend' visibility='default' elf-symbol-id='type_of_tn_engine_backend'/>
    <var-decl name='type_of_tn_engine_destroy' type-id='type-id-1254' mangled-name='type_of_tn_engine_destroy' visibility='default' elf-symbol-id='type_of_tn_engine_destroy'/>
    <var-decl name='type_of_tn_engine_device' type-id='type-id-808' mangled-name='type_of_tn_engine_device' visibility='default' elf-symbol-id='type_of_tn_engine_device'/>
    <var-decl name='type_of_tn_engine_input' type-id='type-id-941' mangled-name='type_of_tn_engine_input' visibility='default' elf-symbol-id='type_of_tn_engine_input'/>
    <var-decl name='type_of_tn_engine_input_count' type-id='type-id-883' mangled-name='type_of_tn_engine_input_count' visibility='default' elf-symbol-id='type_of_tn_engine_input_count'/>
    <var-decl name='type_of_tn_engine_inspect' type-id='type-id-937' mangled-name='type_of_tn_engine_inspect' visibility='default' elf-symbol-id='type_of_tn_engine_inspect'/>
    <var-decl name='type_of_tn_engine_open' type-id='type-id-907' mangled-name='type_of_tn_engine_open' visibility='default' elf-symbol-id='type_of_tn_engine_open'/>
    <var-decl name='type_of_tn_engine_output' type-id='type-id-941' mangled-name='type_of_tn_engine_output' visibility='default' elf-symbol-id='type_of_tn_engine_output'/>
    <var-decl name='type_of_tn_engine_output_count' type-id='type-id-883' mangled-name='type_of_tn_engine_output_count' visibility='default' elf-symbol-id='type_of_tn_engine_output_count'/>
    <var-decl name='type_of_tn_engine_plan' type-id='type-id-727' mangled-name='type_of_tn_engine_plan' visibility='default' elf-symbol-id='type_of_tn_engine_plan'/>
    <var-decl name='type_of_tn_engine_profile_count' type-id='type-id-883' mangled-name='type_of_tn_engine_profile_count' visibility='default' elf-symbol-id='type_of_tn_engine_profile_count'/>
    <var-decl name='type_of_tn_engine_refit' type-id='type-id-1068' mangled-name='type_of_tn_engine_refit' visibility='default' elf-symbol-id='type_of_tn_engine_refit'/>
    <var-decl name='type_of_tn_engine_set_error_recorder' type-id='type-id-1072' mangled-name='type_of_tn_engine_set_error_recorder' visibility='default' elf-symbol-id='type_of_tn_engine_set_error_recorder'/>
    <var-decl name='type_of_tn_engine_shape_range' type-id='type-id-939' mangled-name='type_of_tn_engine_shape_range' visibility='default' elf-symbol-id='type_of_tn_engine_shape_range'/>
    <var-decl name='type_of_tn_engine_visit_weights' type-id='type-id-943' mangled-name='type_of_tn_engine_visit_weights' visibility='default' elf-symbol-id='type_of_tn_engine_visit_weights'/>
    <var-decl name='type_of_tn_engine_was_rebuilt' type-id='type-id-629' mangled-name='type_of_tn_engine_was_rebuilt' visibility='default' elf-symbol-id='type_of_tn_engine_was_rebuilt'/>
    <var-decl name='type_of_tn_environment_probe' type-id='type-id-1076' mangled-name='type_of_tn_environment_probe' visibility='default' elf-symbol-id='type_of_tn_environment_probe'/>
    <var-decl name='type_of_tn_error_recorder_clear' type-id='type-id-1242' mangled-name='type_of_tn_error_recorder_clear' visibility='default' elf-symbol-id='type_of_tn_error_recorder_clear'/>
    <var-decl name='type_of_tn_error_recorder_count' type-id='type-id-881' mangled-name='type_of_tn_error_recorder_count' visibility='default' elf-symbol-id='type_of_tn_error_recorder_count'/>
    <var-decl name='type_of_tn_error_recorder_create' type-id='type-id-1178' mangled-name='type_of_tn_error_recorder_create' visibility='default' elf-symbol-id='type_of_tn_error_recorder_create'/>
    <var-decl name='type_of_tn_error_recorder_get' type-id='type-id-931' mangled-name='type_of_tn_error_recorder_get' visibility='default' elf-symbol-id='type_of_tn_error_recorder_get'/>
    <var-decl name='type_of_tn_error_recorder_overflowed' type-id='type-id-621' mangled-name='type_of_tn_error_recorder_overflowed' visibility='default' elf-symbol-id='type_of_tn_error_recorder_overflowed'/>
    <var-decl name='type_of_tn_event_create' type-id='type-id-1056' mangled-name='type_of_tn_event_create' visibility='default' elf-symbol-id='type_of_tn_event_create'/>
    <var-decl name='type_of_tn_event_destroy' type-id='type-id-1256' mangled-name='type_of_tn_event_destroy' visibility='default' elf-symbol-id='type_of_tn_event_destroy'/>
    <var-decl name='type_of_tn_event_elapsed' type-id='type-id-1080' mangled-name='type_of_tn_event_elapsed' visibility='default' elf-symbol-id='type_of_tn_event_elapsed'/>
    <var-decl name='type_of_tn_event_record' type-id='type-id-1082' mangled-name='type_of_tn_event_record' visibility='default' elf-symbol-id='type_of_tn_event_record'/>
    <var-decl name='type_of_tn_event_synchronize' type-id='type-id-1078' mangled-name='type_of_tn_event_synchronize' visibility='default' elf-symbol-id='type_of_tn_event_synchronize'/>
    <var-decl name='type_of_tn_field_find' type-id='type-id-696' mangled-name='type_of_tn_field_find' visibility='default' elf-symbol-id='type_of_tn_field_find'/>
    <var-decl name='type_of_tn_file_is_plan' type-id='type-id-619' mangled-name='type_of_tn_file_is_plan' visibility='default' elf-symbol-id='type_of_tn_file_is_plan'/>
    <var-decl name='type_of_tn_kernel_compile' type-id='type-id-903' mangled-name='type_of_tn_kernel_compile' visibility='default' elf-symbol-id='type_of_tn_kernel_compile'/>
    <var-decl name='type_of_tn_kernel_create' type-id='type-id-1054' mangled-name='type_of_tn_kernel_create' visibility='default' elf-symbol-id='type_of_tn_kernel_create'/>
    <var-decl name='type_of_tn_kernel_destroy' type-id='type-id-1260' mangled-name='type_of_tn_kernel_destroy' visibility='default' elf-symbol-id='type_of_tn_kernel_destroy'/>
    <var-decl name='type_of_tn_kernel_launch' type-id='type-id-947' mangled-name='type_of_tn_kernel_launch' visibility='default' elf-symbol-id='type_of_tn_kernel_launch'/>
    <var-decl name='type_of_tn_kernel_load' type-id='type-id-1054' mangled-name='type_of_tn_kernel_load' visibility='default' elf-symbol-id='type_of_tn_kernel_load'/>
    <var-decl name='type_of_tn_last_error' type-id='type-id-639' mangled-name='type_of_tn_last_error' visibility='default' elf-symbol-id='type_of_tn_last_error'/>
    <var-decl name='type_of_tn_length_apply' type-id='type-id-712' mangled-name='type_of_tn_length_apply' visibility='default' elf-symbol-id='type_of_tn_length_apply'/>
    <var-decl name='type_of_tn_length_of' type-id='type-id-710' mangled-name='type_of_tn_length_of' visibility='default' elf-symbol-id='type_of_tn_length_of'/>
    <var-decl name='type_of_tn_length_value' type-id='type-id-875' mangled-name='type_of_tn_length_value' visibility='default' elf-symbol-id='type_of_tn_length_value'/>
    <var-decl name='type_of_tn_logger_create' type-id='type-id-1186' mangled-name='type_of_tn_logger_create' visibility='default' elf-symbol-id='type_of_tn_logger_create'/>
    <var-decl name='type_of_tn_logger_set_threshold' type-id='type-id-1002' mangled-name='type_of_tn_logger_set_threshold' visibility='default' elf-symbol-id='type_of_tn_logger_set_threshold'/>
    <var-decl name='type_of_tn_monitor_create' type-id='type-id-1190' mangled-name='type_of_tn_monitor_create' visibility='default' elf-symbol-id='type_of_tn_monitor_create'/>
    <var-decl name='type_of_tn_network_add_input' type-id='type-id-1152' mangled-name='type_of_tn_network_add_input' visibility='default' elf-symbol-id='type_of_tn_network_add_input'/>
    <var-decl name='type_of_tn_network_add_node' type-id='type-id-1150' mangled-name='type_of_tn_network_add_node' visibility='default' elf-symbol-id='type_of_tn_network_add_node'/>
    <var-decl name='type_of_tn_network_add_output' type-id='type-id-1152' mangled-name='type_of_tn_network_add_output' visibility='default' elf-symbol-id='type_of_tn_network_add_output'/>
    <var-decl name='type_of_tn_network_add_weights' type-id='type-id-1148' mangled-name='type_of_tn_network_add_weights' visibility='default' elf-symbol-id='type_of_tn_network_add_weights'/>
    <var-decl name='type_of_tn_network_create' type-id='type-id-1174' mangled-name='type_of_tn_network_create' visibility='default' elf-symbol-id='type_of_tn_network_create'/>
    <var-decl name='type_of_tn_network_create_subgraph' type-id='type-id-1154' mangled-name='type_of_tn_network_create_subgraph' visibility='default' elf-symbol-id='type_of_tn_network_create_subgraph'/>
    <var-decl name='type_of_tn_network_destroy' type-id='type-id-1262' mangled-name='type_of_tn_network_destroy' visibility='default' elf-symbol-id='type_of_tn_network_destroy'/>
    <var-decl name='type_of_tn_network_get_origin' type-id='type-id-953' mangled-name='type_of_tn_network_get_origin' visibility='default' elf-symbol-id='type_of_tn_network_get_origin'/>
    <var-decl name='type_of_tn_network_input' type-id='type-id-959' mangled-name='type_of_tn_network_input' visibility='default' elf-symbol-id='type_of_tn_network_input'/>
    <var-decl name='type_of_tn_network_input_count' type-id='type-id-885' mangled-name='type_of_tn_network_input_count' visibility='default' elf-symbol-id='type_of_tn_network_input_count'/>
    <var-decl name='type_of_tn_network_load' type-id='type-id-913' mangled-name='type_of_tn_network_load' visibility='default' elf-symbol-id='type_of_tn_network_load'/>
    <var-decl name='type_of_tn_network_load_memory' type-id='type-id-1213' mangled-name='type_of_tn_network_load_memory' visibility='default' elf-symbol-id='type_of_tn_network_load_memory'/>
    <var-decl name='type_of_tn_network_mark_output' type-id='type-id-1088' mangled-name='type_of_tn_network_mark_output' visibility='default' elf-symbol-id='type_of_tn_network_mark_output'/>
    <var-decl name='type_of_tn_network_metadata' type-id='type-id-955' mangled-name='type_of_tn_network_metadata' visibility='default' elf-symbol-id='type_of_tn_network_metadata'/>
    <var-decl name='type_of_tn_network_metadata_count' type-id='type-id-885' mangled-name='type_of_tn_network_metadata_count' visibility='default' elf-symbol-id='type_of_tn_network_metadata_count'/>
    <var-decl name='type_of_tn_network_operator' type-id='type-id-957' mangled-name='type_of_tn_network_operator' visibility='default' elf-symbol-id='type_of_tn_network_operator'/>
    <var-decl name='type_of_tn_network_operator_count' type-id='type-id-885' mangled-name='type_of_tn_network_operator_count' visibility='default' elf-symbol-id='type_of_tn_network_operator_count'/>
    <var-decl name='type_of_tn_network_output' type-id='type-id-959' mangled-name='type_of_tn_network_output' visibility='default' elf-symbol-id='type_of_tn_network_output'/>
    <var-decl name='type_of_tn_network_output_count' type-id='type-id-885' mangled-name='type_of_tn_network_output_count' visibility='default' elf-symbol-id='type_of_tn_network_output_count'/>
    <var-decl name='type_of_tn_network_save' type-id='type-id-949' mangled-name='type_of_tn_network_save' visibility='default' elf-symbol-id='type_of_tn_network_save'/>
    <var-decl name='type_of_tn_network_set_metadata' type-id='type-id-1092' mangled-name='type_of_tn_network_set_metadata' visibility='default' elf-symbol-id='type_of_tn_network_set_metadata'/>
    <var-decl name='type_of_tn_network_tensor' type-id='type-id-951' mangled-name='type_of_tn_network_tensor' visibility='default' elf-symbol-id='type_of_tn_network_tensor'/>
    <var-decl name='type_of_tn_network_unsupported' type-id='type-id-961' mangled-name='type_of_tn_network_unsupported' visibility='default' elf-symbol-id='type_of_tn_network_unsupported'/>
    <var-decl name='type_of_tn_output_allocator_create' type-id='type-id-963' mangled-name='type_of_tn_output_allocator_create' visibility='default' elf-symbol-id='type_of_tn_output_allocator_create'/>
    <var-decl name='type_of_tn_plan_backend' type-id='type-id-895' mangled-name='type_of_tn_plan_backend' visibility='default' elf-symbol-id='type_of_tn_plan_backend'/>
    <var-decl name='type_of_tn_plan_data' type-id='type-id-1284' mangled-name='type_of_tn_plan_data' visibility='default' elf-symbol-id='type_of_tn_plan_data'/>
    <var-decl name='type_of_tn_plan_destroy' type-id='type-id-1264' mangled-name='type_of_tn_plan_destroy' visibility='default' elf-symbol-id='type_of_tn_plan_destroy'/>
    <var-decl name='type_of_tn_plan_find_metadata' type-id='type-id-641' mangled-name='type_of_tn_plan_find_metadata' visibility='default' elf-symbol-id='type_of_tn_plan_find_metadata'/>
    <var-decl name='type_of_tn_plan_inspect' type-id='type-id-965' mangled-name='type_of_tn_plan_inspect' visibility='default' elf-symbol-id='type_of_tn_plan_inspect'/>
    <var-decl name='type_of_tn_plan_load' type-id='type-id-915' mangled-name='type_of_tn_plan_load' visibility='default' elf-symbol-id='type_of_tn_plan_load'/>
    <var-decl name='type_of_tn_plan_load_memory' type-id='type-id-1218' mangled-name='type_of_tn_plan_load_memory' visibility='default' elf-symbol-id='type_of_tn_plan_load_memory'/>
    <var-decl name='type_of_tn_plan_metadata' type-id='type-id-971' mangled-name='type_of_tn_plan_metadata' visibility='default' elf-symbol-id='type_of_tn_plan_metadata'/>
    <var-decl name='type_of_tn_plan_metadata_count' type-id='type-id-887' mangled-name='type_of_tn_plan_metadata_count' visibility='default' elf-symbol-id='type_of_tn_plan_metadata_count'/>
    <var-decl name='type_of_tn_plan_read' type-id='type-id-1000' mangled-name='type_of_tn_plan_read' visibility='default' elf-symbol-id='type_of_tn_plan_read'/>
    <var-decl name='type_of_tn_plan_save' type-id='type-id-967' mangled-name='type_of_tn_plan_save' visibility='default' elf-symbol-id='type_of_tn_plan_save'/>
    <var-decl name='type_of_tn_plan_size' type-id='type-id-887' mangled-name='type_of_tn_plan_size' visibility='default' elf-symbol-id='type_of_tn_plan_size'/>
    <var-decl name='type_of_tn_plan_write' type-id='type-id-969' mangled-name='type_of_tn_plan_write' visibility='default' elf-symbol-id='type_of_tn_plan_write'/>
    <var-decl name='type_of_tn_plugin_load_library' type-id='type-id-899' mangled-name='type_of_tn_plugin_load_library' visibility='default' elf-symbol-id='type_of_tn_plugin_load_library'/>
    <var-decl name='type_of_tn_plugin_register' type-id='type-id-973' mangled-name='type_of_tn_plugin_register' visibility='default' elf-symbol-id='type_of_tn_plugin_register'/>
    <var-decl name='type_of_tn_profiler_create' type-id='type-id-1188' mangled-name='type_of_tn_profiler_create' visibility='default' elf-symbol-id='type_of_tn_profiler_create'/>
    <var-decl name='type_of_tn_reader_create' type-id='type-id-1192' mangled-name='type_of_tn_reader_create' visibility='default' elf-symbol-id='type_of_tn_reader_create'/>
    <var-decl name='type_of_tn_runtime_create' type-id='type-id-975' mangled-name='type_of_tn_runtime_create' visibility='default' elf-symbol-id='type_of_tn_runtime_create'/>
    <var-decl name='type_of_tn_runtime_destroy' type-id='type-id-1266' mangled-name='type_of_tn_runtime_destroy' visibility='default' elf-symbol-id='type_of_tn_runtime_destroy'/>
    <var-decl name='type_of_tn_runtime_load' type-id='type-id-1156' mangled-name='type_of_tn_runtime_load' visibility='default' elf-symbol-id='type_of_tn_runtime_load'/>
    <var-decl name='type_of_tn_runtime_set_allocator' type-id='type-id-1158' mangled-name='type_of_tn_runtime_set_allocator' visibility='default' elf-symbol-id='type_of_tn_runtime_set_allocator'/>
    <var-decl name='type_of_tn_runtime_set_error_recorder' type-id='type-id-1158' mangled-name='type_of_tn_runtime_set_error_recorder' visibility='default' elf-symbol-id='type_of_tn_runtime_set_error_recorder'/>
    <var-decl name='type_of_tn_samples_create' type-id='type-id-1182' mangled-name='type_of_tn_samples_create' visibility='default' elf-symbol-id='type_of_tn_samples_create'/>
    <var-decl name='type_of_tn_set_last_error' type-id='type-id-1194' mangled-name='type_of_tn_set_last_error' visibility='default' elf-symbol-id='type_of_tn_set_last_error'/>
    <var-decl name='type_of_tn_shape_elements' type-id='type-id-877' mangled-name='type_of_tn_shape_elements' visibility='default' elf-symbol-id='type_of_tn_shape_elements'/>
    <var-decl name='type_of_tn_status_name' type-id='type-id-651' mangled-name='type_of_tn_status_name' visibility='default' elf-symbol-id='type_of_tn_status_name'/>
    <var-decl name='type_of_tn_stream_adopt' type-id='type-id-1064' mangled-name='type_of_tn_stream_adopt' visibility='default' elf-symbol-id='type_of_tn_stream_adopt'/>
    <var-decl name='type_of_tn_stream_create' type-id='type-id-1060' mangled-name='type_of_tn_stream_create' visibility='default' elf-symbol-id='type_of_tn_stream_create'/>
    <var-decl name='type_of_tn_stream_destroy' type-id='type-id-1268' mangled-name='type_of_tn_stream_destroy' visibility='default' elf-symbol-id='type_of_tn_stream_destroy'/>
    <var-decl name='type_of_tn_stream_native' type-id='type-id-1286' mangled-name='type_of_tn_stream_native' visibility='default' elf-symbol-id='type_of_tn_stream_native'/>
    <var-decl name='type_of_tn_stream_wait' type-id='type-id-1160' mangled-name='type_of_tn_stream_wait' visibility='default' elf-symbol-id='type_of_tn_stream_wait'/>
    <var-decl name='type_of_tn_string_free' type-id='type-id-1234' mangled-name='type_of_tn_string_free' visibility='default' elf-symbol-id='type_of_tn_string_free'/>
    <var-decl name='type_of_tn_supported_operator' type-id='type-id-1176' mangled-name='type_of_tn_supported_operator' visibility='default' elf-symbol-id='type_of_tn_supported_operator'/>
    <var-decl name='type_of_tn_supported_operator_count' type-id='type-id-879' mangled-name='type_of_tn_supported_operator_count' visibility='default' elf-symbol-id='type_of_tn_supported_operator_count'/>
    <var-decl name='type_of_tn_tensor_file_free' type-id='type-id-1258' mangled-name='type_of_tn_tensor_file_free' visibility='default' elf-symbol-id='type_of_tn_tensor_file_free'/>
    <var-decl name='type_of_tn_tensor_file_load' type-id='type-id-911' mangled-name='type_of_tn_tensor_file_load' visibility='default' elf-symbol-id='type_of_tn_tensor_file_load'/>
    <var-decl name='type_of_tn_tensor_file_save' type-id='type-id-909' mangled-name='type_of_tn_tensor_file_save' visibility='default' elf-symbol-id='type_of_tn_tensor_file_save'/>
    <var-decl name='type_of_tn_tensorrt_probe' type-id='type-id-983' mangled-name='type_of_tn_tensorrt_probe' visibility='default' elf-symbol-id='type_of_tn_tensorrt_probe'/>
    <var-decl name='type_of_tn_timing_cache_combine' type-id='type-id-1162' mangled-name='type_of_tn_timing_cache_combine' visibility='default' elf-symbol-id='type_of_tn_timing_cache_combine'/>
    <var-decl name='type_of_tn_timing_cache_count' type-id='type-id-889' mangled-name='type_of_tn_timing_cache_count' visibility='default' elf-symbol-id='type_of_tn_timing_cache_count'/>
    <var-decl name='type_of_tn_timing_cache_create' type-id='type-id-1220' mangled-name='type_of_tn_timing_cache_create' visibility='default' elf-symbol-id='type_of_tn_timing_cache_create'/>
    <var-decl name='type_of_tn_timing_cache_destroy' type-id='type-id-1270' mangled-name='type_of_tn_timing_cache_destroy' visibility='default' elf-symbol-id='type_of_tn_timing_cache_destroy'/>
    <var-decl name='type_of_tn_timing_cache_serialize' type-id='type-id-977' mangled-name='type_of_tn_timing_cache_serialize' visibility='default' elf-symbol-id='type_of_tn_timing_cache_serialize'/>
    <var-decl name='type_of_tn_version' type-id='type-id-873' mangled-name='type_of_tn_version' visibility='default' elf-symbol-id='type_of_tn_version'/>
    <var-decl name='type_of_tn_writer_create' type-id='type-id-1196' mangled-name='type_of_tn_writer_create' visibility='default' elf-symbol-id='type_of_tn_writer_create'/>
    <var-decl name='type_of_tn_vision_check_option' type-id='type-id-905' mangled-name='type_of_tn_vision_check_option' visibility='default' elf-symbol-id='type_of_tn_vision_check_option'/>
    <var-decl name='type_of_tn_vision_create' type-id='type-id-1070' mangled-name='type_of_tn_vision_create' visibility='default' elf-symbol-id='type_of_tn_vision_create'/>
    <var-decl name='type_of_tn_vision_create_detached' type-id='type-id-945' mangled-name='type_of_tn_vision_create_detached' visibility='default' elf-symbol-id='type_of_tn_vision_create_detached'/>
    <var-decl name='type_of_tn_vision_decode' type-id='type-id-1170' mangled-name='type_of_tn_vision_decode' visibility='default' elf-symbol-id='type_of_tn_vision_decode'/>
    <var-decl name='type_of_tn_vision_destroy' type-id='type-id-1272' mangled-name='type_of_tn_vision_destroy' visibility='default' elf-symbol-id='type_of_tn_vision_destroy'/>
    <var-decl name='type_of_tn_vision_get_info' type-id='type-id-753' mangled-name='type_of_tn_vision_get_info' visibility='default' elf-symbol-id='type_of_tn_vision_get_info'/>
    <var-decl name='type_of_tn_vision_get_kernels' type-id='type-id-901' mangled-name='type_of_tn_vision_get_kernels' visibility='default' elf-symbol-id='type_of_tn_vision_get_kernels'/>
    <var-decl name='type_of_tn_vision_get_label' type-id='type-id-645' mangled-name='type_of_tn_vision_get_label' visibility='default' elf-symbol-id='type_of_tn_vision_get_label'/>
    <var-decl name='type_of_tn_vision_get_output_role' type-id='type-id-647' mangled-name='type_of_tn_vision_get_output_role' visibility='default' elf-symbol-id='type_of_tn_vision_get_output_role'/>
    <var-decl name='type_of_tn_vision_get_setting' type-id='type-id-643' mangled-name='type_of_tn_vision_get_setting' visibility='default' elf-symbol-id='type_of_tn_vision_get_setting'/>
    <var-decl name='type_of_tn_vision_option_name' type-id='type-id-649' mangled-name='type_of_tn_vision_option_name' visibility='default' elf-symbol-id='type_of_tn_vision_option_name'/>
    <var-decl name='type_of_tn_vision_place' type-id='type-id-979' mangled-name='type_of_tn_vision_place' visibility='default' elf-symbol-id='type_of_tn_vision_place'/>
    <var-decl name='type_of_tn_vision_preprocess' type-id='type-id-1166' mangled-name='type_of_tn_vision_preprocess' visibility='default' elf-symbol-id='type_of_tn_vision_preprocess'/>
    <var-decl name='type_of_tn_vision_read_tensor' type-id='type-id-1168' mangled-name='type_of_tn_vision_read_tensor' visibility='default' elf-symbol-id='type_of_tn_vision_read_tensor'/>
    <var-decl name='type_of_tn_vision_results_class_row' type-id='type-id-981' mangled-name='type_of_tn_vision_results_class_row' visibility='default' elf-symbol-id='type_of_tn_vision_results_class_row'/>
    <var-decl name='type_of_tn_vision_results_create' type-id='type-id-1172' mangled-name='type_of_tn_vision_results_create' visibility='default' elf-symbol-id='type_of_tn_vision_results_create'/>
    <var-decl name='type_of_tn_vision_results_destroy' type-id='type-id-1274' mangled-name='type_of_tn_vision_results_destroy' visibility='default' elf-symbol-id='type_of_tn_vision_results_destroy'/>
    <var-decl name='type_of_tn_vision_results_item' type-id='type-id-757' mangled-name='type_of_tn_vision_results_item' visibility='default' elf-symbol-id='type_of_tn_vision_results_item'/>
    <var-decl name='type_of_tn_vision_results_summary' type-id='type-id-765' mangled-name='type_of_tn_vision_results_summary' visibility='default' elf-symbol-id='type_of_tn_vision_results_summary'/>
    <var-decl name='type_of_tn_vision_run' type-id='type-id-1164' mangled-name='type_of_tn_vision_run' visibility='default' elf-symbol-id='type_of_tn_vision_run'/>
    <var-decl name='type_of_tn_shape' type-id='type-id-853' mangled-name='type_of_tn_shape' visibility='default' elf-symbol-id='type_of_tn_shape'/>
    <var-decl name='type_of_tn_device_properties' type-id='type-id-810' mangled-name='type_of_tn_device_properties' visibility='default' elf-symbol-id='type_of_tn_device_properties'/>
    <var-decl name='type_of_tn_progress_event' type-id='type-id-847' mangled-name='type_of_tn_progress_event' visibility='default' elf-symbol-id='type_of_tn_progress_event'/>
    <var-decl name='type_of_tn_allocator_handlers' type-id='type-id-778' mangled-name='type_of_tn_allocator_handlers' visibility='default' elf-symbol-id='type_of_tn_allocator_handlers'/>
    <var-decl name='type_of_tn_output_request' type-id='type-id-835' mangled-name='type_of_tn_output_request' visibility='default' elf-symbol-id='type_of_tn_output_request'/>
    <var-decl name='type_of_tn_output_handlers' type-id='type-id-834' mangled-name='type_of_tn_output_handlers' visibility='default' elf-symbol-id='type_of_tn_output_handlers'/>
    <var-decl name='type_of_tn_debug_tensor' type-id='type-id-806' mangled-name='type_of_tn_debug_tensor' visibility='default' elf-symbol-id='type_of_tn_debug_tensor'/>
    <var-decl name='type_of_tn_callback_state' type-id='type-id-801' mangled-name='type_of_tn_callback_state' visibility='default' elf-symbol-id='type_of_tn_callback_state'/>
    <var-decl name='type_of_tn_tensor_info' type-id='type-id-856' mangled-name='type_of_tn_tensor_info' visibility='default' elf-symbol-id='type_of_tn_tensor_info'/>
    <var-decl name='type_of_tn_host_tensor' type-id='type-id-819' mangled-name='type_of_tn_host_tensor' visibility='default' elf-symbol-id='type_of_tn_host_tensor'/>
    <var-decl name='type_of_tn_network_origin' type-id='type-id-829' mangled-name='type_of_tn_network_origin' visibility='default' elf-symbol-id='type_of_tn_network_origin'/>
    <var-decl name='type_of_tn_operator_use' type-id='type-id-833' mangled-name='type_of_tn_operator_use' visibility='default' elf-symbol-id='type_of_tn_operator_use'/>
    <var-decl name='type_of_tn_operator_support' type-id='type-id-832' mangled-name='type_of_tn_operator_support' visibility='default' elf-symbol-id='type_of_tn_operator_support'/>
    <var-decl name='type_of_tn_build_options' type-id='type-id-792' mangled-name='type_of_tn_build_options' visibility='default' elf-symbol-id='type_of_tn_build_options'/>
    <var-decl name='type_of_tn_bridge_call' type-id='type-id-782' mangled-name='type_of_tn_bridge_call' visibility='default' elf-symbol-id='type_of_tn_bridge_call'/>
    <var-decl name='type_of_tn_bridge_range' type-id='type-id-788' mangled-name='type_of_tn_bridge_range' visibility='default' elf-symbol-id='type_of_tn_bridge_range'/>
    <var-decl name='type_of_tn_bridge_progress' type-id='type-id-787' mangled-name='type_of_tn_bridge_progress' visibility='default' elf-symbol-id='type_of_tn_bridge_progress'/>
    <var-decl name='type_of_tn_bridge_build' type-id='type-id-781' mangled-name='type_of_tn_bridge_build' visibility='default' elf-symbol-id='type_of_tn_bridge_build'/>
    <var-decl name='type_of_tn_bridge_visitor' type-id='type-id-791' mangled-name='type_of_tn_bridge_visitor' visibility='default' elf-symbol-id='type_of_tn_bridge_visitor'/>
    <var-decl name='type_of_tn_bridge_run' type-id='type-id-789' mangled-name='type_of_tn_bridge_run' visibility='default' elf-symbol-id='type_of_tn_bridge_run'/>
    <var-decl name='type_of_tn_bridge' type-id='type-id-780' mangled-name='type_of_tn_bridge' visibility='default' elf-symbol-id='type_of_tn_bridge'/>
    <var-decl name='type_of_tn_node_attribute' type-id='type-id-830' mangled-name='type_of_tn_node_attribute' visibility='default' elf-symbol-id='type_of_tn_node_attribute'/>
    <var-decl name='type_of_tn_node_info' type-id='type-id-831' mangled-name='type_of_tn_node_info' visibility='default' elf-symbol-id='type_of_tn_node_info'/>
    <var-decl name='type_of_tn_runtime_options' type-id='type-id-852' mangled-name='type_of_tn_runtime_options' visibility='default' elf-symbol-id='type_of_tn_runtime_options'/>
    <var-decl name='type_of_tn_environment' type-id='type-id-814' mangled-name='type_of_tn_environment' visibility='default' elf-symbol-id='type_of_tn_environment'/>
    <var-decl name='type_of_tn_launch_shape' type-id='type-id-824' mangled-name='type_of_tn_launch_shape' visibility='default' elf-symbol-id='type_of_tn_launch_shape'/>
    <var-decl name='type_of_tn_window_options' type-id='type-id-871' mangled-name='type_of_tn_window_options' visibility='default' elf-symbol-id='type_of_tn_window_options'/>
    <var-decl name='type_of_tn_field' type-id='type-id-817' mangled-name='type_of_tn_field' visibility='default' elf-symbol-id='type_of_tn_field'/>
    <var-decl name='type_of_tn_plugin_type' type-id='type-id-483' mangled-name='type_of_tn_plugin_type' visibility='default' elf-symbol-id='type_of_tn_plugin_type'/>
    <var-decl name='type_of_tn_plugin_signature' type-id='type-id-843' mangled-name='type_of_tn_plugin_signature' visibility='default' elf-symbol-id='type_of_tn_plugin_signature'/>
    <var-decl name='type_of_tn_plugin_tensor' type-id='type-id-844' mangled-name='type_of_tn_plugin_tensor' visibility='default' elf-symbol-id='type_of_tn_plugin_tensor'/>
    <var-decl name='type_of_tn_plugin_call' type-id='type-id-842' mangled-name='type_of_tn_plugin_call' visibility='default' elf-symbol-id='type_of_tn_plugin_call'/>
    <var-decl name='type_of_tn_plugin' type-id='type-id-841' mangled-name='type_of_tn_plugin' visibility='default' elf-symbol-id='type_of_tn_plugin'/>
    <var-decl name='type_of_tn_calibration_options' type-id='type-id-798' mangled-name='type_of_tn_calibration_options' visibility='default' elf-symbol-id='type_of_tn_calibration_options'/>
    <var-decl name='type_of_tn_region' type-id='type-id-849' mangled-name='type_of_tn_region' visibility='default' elf-symbol-id='type_of_tn_region'/>
    <var-decl name='type_of_tn_frame' type-id='type-id-818' mangled-name='type_of_tn_frame' visibility='default' elf-symbol-id='type_of_tn_frame'/>
    <var-decl name='type_of_tn_vision_option' type-id='type-id-863' mangled-name='type_of_tn_vision_option' visibility='default' elf-symbol-id='type_of_tn_vision_option'/>
    <var-decl name='type_of_tn_vision_info' type-id='type-id-861' mangled-name='type_of_tn_vision_info' visibility='default' elf-symbol-id='type_of_tn_vision_info'/>
    <var-decl name='type_of_tn_keypoint' type-id='type-id-823' mangled-name='type_of_tn_keypoint' visibility='default' elf-symbol-id='type_of_tn_keypoint'/>
    <var-decl name='type_of_tn_vision_item' type-id='type-id-862' mangled-name='type_of_tn_vision_item' visibility='default' elf-symbol-id='type_of_tn_vision_item'/>
    <var-decl name='type_of_tn_vision_summary' type-id='type-id-869' mangled-name='type_of_tn_vision_summary' visibility='default' elf-symbol-id='type_of_tn_vision_summary'/>
    <var-decl name='type_of_tn_placement' type-id='type-id-838' mangled-name='type_of_tn_placement' visibility='default' elf-symbol-id='type_of_tn_placement'/>
    <var-decl name='value_of_TN_ACTIVATION_CLIP' type-id='type-id-20' mangled-name='value_of_TN_ACTIVATION_CLIP' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_CLIP'/>
    <var-decl name='value_of_TN_ACTIVATION_ELU' type-id='type-id-22' mangled-name='value_of_TN_ACTIVATION_ELU' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_ELU'/>
    <var-decl name='value_of_TN_ACTIVATION_GELU_ERF' type-id='type-id-23' mangled-name='value_of_TN_ACTIVATION_GELU_ERF' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_GELU_ERF'/>
    <var-decl name='value_of_TN_ACTIVATION_GELU_TANH' type-id='type-id-24' mangled-name='value_of_TN_ACTIVATION_GELU_TANH' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_GELU_TANH'/>
    <var-decl name='value_of_TN_ACTIVATION_HARD_SIGMOID' type-id='type-id-25' mangled-name='value_of_TN_ACTIVATION_HARD_SIGMOID' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_HARD_SIGMOID'/>
    <var-decl name='value_of_TN_ACTIVATION_LEAKY_RELU' type-id='type-id-26' mangled-name='value_of_TN_ACTIVATION_LEAKY_RELU' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_LEAKY_RELU'/>
    <var-decl name='value_of_TN_ACTIVATION_RELU' type-id='type-id-27' mangled-name='value_of_TN_ACTIVATION_RELU' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_RELU'/>
    <var-decl name='value_of_TN_ACTIVATION_SCALED_TANH' type-id='type-id-28' mangled-name='value_of_TN_ACTIVATION_SCALED_TANH' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_SCALED_TANH'/>
    <var-decl name='value_of_TN_ACTIVATION_SELU' type-id='type-id-29' mangled-name='value_of_TN_ACTIVATION_SELU' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_SELU'/>
    <var-decl name='value_of_TN_ACTIVATION_SIGMOID' type-id='type-id-30' mangled-name='value_of_TN_ACTIVATION_SIGMOID' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_SIGMOID'/>
    <var-decl name='value_of_TN_ACTIVATION_SOFTPLUS' type-id='type-id-31' mangled-name='value_of_TN_ACTIVATION_SOFTPLUS' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_SOFTPLUS'/>
    <var-decl name='value_of_TN_ACTIVATION_SOFTSIGN' type-id='type-id-32' mangled-name='value_of_TN_ACTIVATION_SOFTSIGN' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_SOFTSIGN'/>
    <var-decl name='value_of_TN_ACTIVATION_TANH' type-id='type-id-33' mangled-name='value_of_TN_ACTIVATION_TANH' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_TANH'/>
    <var-decl name='value_of_TN_ACTIVATION_THRESHOLDED_RELU' type-id='type-id-34' mangled-name='value_of_TN_ACTIVATION_THRESHOLDED_RELU' visibility='default' elf-symbol-id='value_of_TN_ACTIVATION_THRESHOLDED_RELU'/>
    <var-decl name='value_of_TN_ATTRIBUTE_FLOAT' type-id='type-id-35' mangled-name='value_of_TN_ATTRIBUTE_FLOAT' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_FLOAT'/>
    <var-decl name='value_of_TN_ATTRIBUTE_FLOATS' type-id='type-id-36' mangled-name='value_of_TN_ATTRIBUTE_FLOATS' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_FLOATS'/>
    <var-decl name='value_of_TN_ATTRIBUTE_GRAPH' type-id='type-id-37' mangled-name='value_of_TN_ATTRIBUTE_GRAPH' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_GRAPH'/>
    <var-decl name='value_of_TN_ATTRIBUTE_INT' type-id='type-id-38' mangled-name='value_of_TN_ATTRIBUTE_INT' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_INT'/>
    <var-decl name='value_of_TN_ATTRIBUTE_INTS' type-id='type-id-39' mangled-name='value_of_TN_ATTRIBUTE_INTS' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_INTS'/>
    <var-decl name='value_of_TN_ATTRIBUTE_STRING' type-id='type-id-40' mangled-name='value_of_TN_ATTRIBUTE_STRING' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_STRING'/>
    <var-decl name='value_of_TN_ATTRIBUTE_STRINGS' type-id='type-id-41' mangled-name='value_of_TN_ATTRIBUTE_STRINGS' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_STRINGS'/>
    <var-decl name='value_of_TN_ATTRIBUTE_TENSOR' type-id='type-id-42' mangled-name='value_of_TN_ATTRIBUTE_TENSOR' visibility='default' elf-symbol-id='value_of_TN_ATTRIBUTE_TENSOR'/>
    <var-decl name='value_of_TN_BACKEND_AUTO' type-id='type-id-43' mangled-name='value_of_TN_BACKEND_AUTO' visibility='default' elf-symbol-id='value_of_TN_BACKEND_AUTO'/>
    <var-decl name='value_of_TN_BACKEND_CPU' type-id='type-id-44' mangled-name='value_of_TN_BACKEND_CPU' visibility='default' elf-symbol-id='value_of_TN_BACKEND_CPU'/>
    <var-decl name='value_of_TN_BACKEND_CUDA' type-id='type-id-45' mangled-name='value_of_TN_BACKEND_CUDA' visibility='default' elf-symbol-id='value_of_TN_BACKEND_CUDA'/>
    <var-decl name='value_of_TN_BACKEND_TENSORRT' type-id='type-id-46' mangled-name='value_of_TN_BACKEND_TENSORRT' visibility='default' elf-symbol-id='value_of_TN_BACKEND_TENSORRT'/>
    <var-decl name='value_of_TN_BFLOAT16' type-id='type-id-47' mangled-name='value_of_TN_BFLOAT16' visibility='default' elf-symbol-id='value_of_TN_BFLOAT16'/>
    <var-decl name='value_of_TN_BOOL' type-id='type-id-48' mangled-name='value_of_TN_BOOL' visibility='default' elf-symbol-id='value_of_TN_BOOL'/>
    <var-decl name='value_of_TN_BUILD_LEAN' type-id='type-id-49' mangled-name='value_of_TN_BUILD_LEAN' visibility='default' elf-symbol-id='value_of_TN_BUILD_LEAN'/>
    <var-decl name='value_of_TN_BUILD_NO_CACHE' type-id='type-id-50' mangled-name='value_of_TN_BUILD_NO_CACHE' visibility='default' elf-symbol-id='value_of_TN_BUILD_NO_CACHE'/>
    <var-decl name='value_of_TN_BUILD_NO_FALLBACK' type-id='type-id-51' mangled-name='value_of_TN_BUILD_NO_FALLBACK' visibility='default' elf-symbol-id='value_of_TN_BUILD_NO_FALLBACK'/>
    <var-decl name='value_of_TN_BUILD_NO_REWRITES' type-id='type-id-52' mangled-name='value_of_TN_BUILD_NO_REWRITES' visibility='default' elf-symbol-id='value_of_TN_BUILD_NO_REWRITES'/>
    <var-decl name='value_of_TN_BUILD_NO_WINOGRAD' type-id='type-id-53' mangled-name='value_of_TN_BUILD_NO_WINOGRAD' visibility='default' elf-symbol-id='value_of_TN_BUILD_NO_WINOGRAD'/>
    <var-decl name='value_of_TN_BUILD_PREFER_LEAN' type-id='type-id-54' mangled-name='value_of_TN_BUILD_PREFER_LEAN' visibility='default' elf-symbol-id='value_of_TN_BUILD_PREFER_LEAN'/>
    <var-decl name='value_of_TN_CALIBRATE_ENTROPY' type-id='type-id-55' mangled-name='value_of_TN_CALIBRATE_ENTROPY' visibility='default' elf-symbol-id='value_of_TN_CALIBRATE_ENTROPY'/>
    <var-decl name='value_of_TN_CALIBRATE_MIN_MAX' type-id='type-id-56' mangled-name='value_of_TN_CALIBRATE_MIN_MAX' visibility='default' elf-symbol-id='value_of_TN_CALIBRATE_MIN_MAX'/>
    <var-decl name='value_of_TN_CALIBRATE_PERCENTILE' type-id='type-id-57' mangled-name='value_of_TN_CALIBRATE_PERCENTILE' visibility='default' elf-symbol-id='value_of_TN_CALIBRATE_PERCENTILE'/>
    <var-decl name='value_of_TN_CANCELLED' type-id='type-id-58' mangled-name='value_of_TN_CANCELLED' visibility='default' elf-symbol-id='value_of_TN_CANCELLED'/>
    <var-decl name='value_of_TN_DEVICE_ERROR' type-id='type-id-59' mangled-name='value_of_TN_DEVICE_ERROR' visibility='default' elf-symbol-id='value_of_TN_DEVICE_ERROR'/>
    <var-decl name='value_of_TN_DTYPE_NONE' type-id='type-id-60' mangled-name='value_of_TN_DTYPE_NONE' visibility='default' elf-symbol-id='value_of_TN_DTYPE_NONE'/>
    <var-decl name='value_of_TN_ELEMENTWISE_AND' type-id='type-id-61' mangled-name='value_of_TN_ELEMENTWISE_AND' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_AND'/>
    <var-decl name='value_of_TN_ELEMENTWISE_DIV' type-id='type-id-62' mangled-name='value_of_TN_ELEMENTWISE_DIV' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_DIV'/>
    <var-decl name='value_of_TN_ELEMENTWISE_EQUAL' type-id='type-id-63' mangled-name='value_of_TN_ELEMENTWISE_EQUAL' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_EQUAL'/>
    <var-decl name='value_of_TN_ELEMENTWISE_FLOOR_DIV' type-id='type-id-64' mangled-name='value_of_TN_ELEMENTWISE_FLOOR_DIV' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_FLOOR_DIV'/>
    <var-decl name='value_of_TN_ELEMENTWISE_GREATER' type-id='type-id-65' mangled-name='value_of_TN_ELEMENTWISE_GREATER' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_GREATER'/>
    <var-decl name='value_of_TN_ELEMENTWISE_LESS' type-id='type-id-66' mangled-name='value_of_TN_ELEMENTWISE_LESS' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_LESS'/>
    <var-decl name='value_of_TN_ELEMENTWISE_MAX' type-id='type-id-67' mangled-name='value_of_TN_ELEMENTWISE_MAX' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_MAX'/>
    <var-decl name='value_of_TN_ELEMENTWISE_MIN' type-id='type-id-68' mangled-name='value_of_TN_ELEMENTWISE_MIN' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_MIN'/>
    <var-decl name='value_of_TN_ELEMENTWISE_OR' type-id='type-id-69' mangled-name='value_of_TN_ELEMENTWISE_OR' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_OR'/>
    <var-decl name='value_of_TN_ELEMENTWISE_POW' type-id='type-id-70' mangled-name='value_of_TN_ELEMENTWISE_POW' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_POW'/>
    <var-decl name='value_of_TN_ELEMENTWISE_PRODUCT' type-id='type-id-71' mangled-name='value_of_TN_ELEMENTWISE_PRODUCT' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_PRODUCT'/>
    <var-decl name='value_of_TN_ELEMENTWISE_SUB' type-id='type-id-72' mangled-name='value_of_TN_ELEMENTWISE_SUB' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_SUB'/>
    <var-decl name='value_of_TN_ELEMENTWISE_SUM' type-id='type-id-73' mangled-name='value_of_TN_ELEMENTWISE_SUM' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_SUM'/>
    <var-decl name='value_of_TN_ELEMENTWISE_XOR' type-id='type-id-74' mangled-name='value_of_TN_ELEMENTWISE_XOR' visibility='default' elf-symbol-id='value_of_TN_ELEMENTWISE_XOR'/>
    <var-decl name='value_of_TN_FIELD_FLOATS' type-id='type-id-75' mangled-name='value_of_TN_FIELD_FLOATS' visibility='default' elf-symbol-id='value_of_TN_FIELD_FLOATS'/>
    <var-decl name='value_of_TN_FIELD_INTEGERS' type-id='type-id-76' mangled-name='value_of_TN_FIELD_INTEGERS' visibility='default' elf-symbol-id='value_of_TN_FIELD_INTEGERS'/>
    <var-decl name='value_of_TN_FIELD_TEXT' type-id='type-id-77' mangled-name='value_of_TN_FIELD_TEXT' visibility='default' elf-symbol-id='value_of_TN_FIELD_TEXT'/>
    <var-decl name='value_of_TN_FLOAT16' type-id='type-id-78' mangled-name='value_of_TN_FLOAT16' visibility='default' elf-symbol-id='value_of_TN_FLOAT16'/>
    <var-decl name='value_of_TN_FLOAT32' type-id='type-id-79' mangled-name='value_of_TN_FLOAT32' visibility='default' elf-symbol-id='value_of_TN_FLOAT32'/>
    <var-decl name='value_of_TN_FLOAT64' type-id='type-id-80' mangled-name='value_of_TN_FLOAT64' visibility='default' elf-symbol-id='value_of_TN_FLOAT64'/>
    <var-decl name='value_of_TN_INDEX_ELEMENTS' type-id='type-id-81' mangled-name='value_of_TN_INDEX_ELEMENTS' visibility='default' elf-symbol-id='value_of_TN_INDEX_ELEMENTS'/>
    <var-decl name='value_of_TN_INDEX_SLICES' type-id='type-id-82' mangled-name='value_of_TN_INDEX_SLICES' visibility='default' elf-symbol-id='value_of_TN_INDEX_SLICES'/>
    <var-decl name='value_of_TN_INDEX_TUPLES' type-id='type-id-83' mangled-name='value_of_TN_INDEX_TUPLES' visibility='default' elf-symbol-id='value_of_TN_INDEX_TUPLES'/>
    <var-decl name='value_of_TN_INT16' type-id='type-id-84' mangled-name='value_of_TN_INT16' visibility='default' elf-symbol-id='value_of_TN_INT16'/>
    <var-decl name='value_of_TN_INT32' type-id='type-id-85' mangled-name='value_of_TN_INT32' visibility='default' elf-symbol-id='value_of_TN_INT32'/>
    <var-decl name='value_of_TN_INT64' type-id='type-id-86' mangled-name='value_of_TN_INT64' visibility='default' elf-symbol-id='value_of_TN_INT64'/>
    <var-decl name='value_of_TN_INT8' type-id='type-id-87' mangled-name='value_of_TN_INT8' visibility='default' elf-symbol-id='value_of_TN_INT8'/>
    <var-decl name='value_of_TN_INTERNAL_ERROR' type-id='type-id-88' mangled-name='value_of_TN_INTERNAL_ERROR' visibility='default' elf-symbol-id='value_of_TN_INTERNAL_ERROR'/>
    <var-decl name='value_of_TN_INTERPOLATE_CUBIC' type-id='type-id-89' mangled-name='value_of_TN_INTERPOLATE_CUBIC' visibility='default' elf-symbol-id='value_of_TN_INTERPOLATE_CUBIC'/>
    <var-decl name='value_of_TN_INTERPOLATE_LINEAR' type-id='type-id-90' mangled-name='value_of_TN_INTERPOLATE_LINEAR' visibility='default' elf-symbol-id='value_of_TN_INTERPOLATE_LINEAR'/>
    <var-decl name='value_of_TN_INTERPOLATE_NEAREST' type-id='type-id-91' mangled-name='value_of_TN_INTERPOLATE_NEAREST' visibility='default' elf-symbol-id='value_of_TN_INTERPOLATE_NEAREST'/>
    <var-decl name='value_of_TN_INVALID_ARGUMENT' type-id='type-id-92' mangled-name='value_of_TN_INVALID_ARGUMENT' visibility='default' elf-symbol-id='value_of_TN_INVALID_ARGUMENT'/>
    <var-decl name='value_of_TN_INVALID_MODEL' type-id='type-id-93' mangled-name='value_of_TN_INVALID_MODEL' visibility='default' elf-symbol-id='value_of_TN_INVALID_MODEL'/>
    <var-decl name='value_of_TN_INVALID_STATE' type-id='type-id-94' mangled-name='value_of_TN_INVALID_STATE' visibility='default' elf-symbol-id='value_of_TN_INVALID_STATE'/>
    <var-decl name='value_of_TN_IO_ERROR' type-id='type-id-95' mangled-name='value_of_TN_IO_ERROR' visibility='default' elf-symbol-id='value_of_TN_IO_ERROR'/>
    <var-decl name='value_of_TN_LAYOUT_CHANNELS_LAST' type-id='type-id-96' mangled-name='value_of_TN_LAYOUT_CHANNELS_LAST' visibility='default' elf-symbol-id='value_of_TN_LAYOUT_CHANNELS_LAST'/>
    <var-decl name='value_of_TN_LAYOUT_LINEAR' type-id='type-id-97' mangled-name='value_of_TN_LAYOUT_LINEAR' visibility='default' elf-symbol-id='value_of_TN_LAYOUT_LINEAR'/>
    <var-decl name='value_of_TN_LENGTH_ADD' type-id='type-id-98' mangled-name='value_of_TN_LENGTH_ADD' visibility='default' elf-symbol-id='value_of_TN_LENGTH_ADD'/>
    <var-decl name='value_of_TN_LENGTH_CEIL_DIVIDE' type-id='type-id-99' mangled-name='value_of_TN_LENGTH_CEIL_DIVIDE' visibility='default' elf-symbol-id='value_of_TN_LENGTH_CEIL_DIVIDE'/>
    <var-decl name='value_of_TN_LENGTH_FLOOR_DIVIDE' type-id='type-id-100' mangled-name='value_of_TN_LENGTH_FLOOR_DIVIDE' visibility='default' elf-symbol-id='value_of_TN_LENGTH_FLOOR_DIVIDE'/>
    <var-decl name='value_of_TN_LENGTH_MAX' type-id='type-id-101' mangled-name='value_of_TN_LENGTH_MAX' visibility='default' elf-symbol-id='value_of_TN_LENGTH_MAX'/>
    <var-decl name='value_of_TN_LENGTH_MIN' type-id='type-id-102' mangled-name='value_of_TN_LENGTH_MIN' visibility='default' elf-symbol-id='value_of_TN_LENGTH_MIN'/>
    <var-decl name='value_of_TN_LENGTH_MULTIPLY' type-id='type-id-103' mangled-name='value_of_TN_LENGTH_MULTIPLY' visibility='default' elf-symbol-id='value_of_TN_LENGTH_MULTIPLY'/>
    <var-decl name='value_of_TN_LENGTH_SUBTRACT' type-id='type-id-104' mangled-name='value_of_TN_LENGTH_SUBTRACT' visibility='default' elf-symbol-id='value_of_TN_LENGTH_SUBTRACT'/>
    <var-decl name='value_of_TN_LEVEL_0' type-id='type-id-105' mangled-name='value_of_TN_LEVEL_0' visibility='default' elf-symbol-id='value_of_TN_LEVEL_0'/>
    <var-decl name='value_of_TN_LEVEL_5' type-id='type-id-106' mangled-name='value_of_TN_LEVEL_5' visibility='default' elf-symbol-id='value_of_TN_LEVEL_5'/>
    <var-decl name='value_of_TN_LEVEL_DEFAULT' type-id='type-id-107' mangled-name='value_of_TN_LEVEL_DEFAULT' visibility='default' elf-symbol-id='value_of_TN_LEVEL_DEFAULT'/>
    <var-decl name='value_of_TN_LIMIT_EXCEEDED' type-id='type-id-108' mangled-name='value_of_TN_LIMIT_EXCEEDED' visibility='default' elf-symbol-id='value_of_TN_LIMIT_EXCEEDED'/>
    <var-decl name='value_of_TN_MAX_RANK' type-id='type-id-109' mangled-name='value_of_TN_MAX_RANK' visibility='default' elf-symbol-id='value_of_TN_MAX_RANK'/>
    <var-decl name='value_of_TN_MEMORY_DEVICE' type-id='type-id-110' mangled-name='value_of_TN_MEMORY_DEVICE' visibility='default' elf-symbol-id='value_of_TN_MEMORY_DEVICE'/>
    <var-decl name='value_of_TN_MEMORY_PINNED' type-id='type-id-111' mangled-name='value_of_TN_MEMORY_PINNED' visibility='default' elf-symbol-id='value_of_TN_MEMORY_PINNED'/>
    <var-decl name='value_of_TN_MISSING_OPTION' type-id='type-id-112' mangled-name='value_of_TN_MISSING_OPTION' visibility='default' elf-symbol-id='value_of_TN_MISSING_OPTION'/>
    <var-decl name='value_of_TN_OK' type-id='type-id-113' mangled-name='value_of_TN_OK' visibility='default' elf-symbol-id='value_of_TN_OK'/>
    <var-decl name='value_of_TN_OUTSIDE_CLAMP' type-id='type-id-114' mangled-name='value_of_TN_OUTSIDE_CLAMP' visibility='default' elf-symbol-id='value_of_TN_OUTSIDE_CLAMP'/>
    <var-decl name='value_of_TN_OUTSIDE_FILL' type-id='type-id-115' mangled-name='value_of_TN_OUTSIDE_FILL' visibility='default' elf-symbol-id='value_of_TN_OUTSIDE_FILL'/>
    <var-decl name='value_of_TN_OUTSIDE_REFLECT' type-id='type-id-116' mangled-name='value_of_TN_OUTSIDE_REFLECT' visibility='default' elf-symbol-id='value_of_TN_OUTSIDE_REFLECT'/>
    <var-decl name='value_of_TN_OUTSIDE_WRAP' type-id='type-id-117' mangled-name='value_of_TN_OUTSIDE_WRAP' visibility='default' elf-symbol-id='value_of_TN_OUTSIDE_WRAP'/>
    <var-decl name='value_of_TN_OUT_OF_MEMORY' type-id='type-id-118' mangled-name='value_of_TN_OUT_OF_MEMORY' visibility='default' elf-symbol-id='value_of_TN_OUT_OF_MEMORY'/>
    <var-decl name='value_of_TN_PADDING_EXPLICIT' type-id='type-id-119' mangled-name='value_of_TN_PADDING_EXPLICIT' visibility='default' elf-symbol-id='value_of_TN_PADDING_EXPLICIT'/>
    <var-decl name='value_of_TN_PADDING_ROUND_UP' type-id='type-id-120' mangled-name='value_of_TN_PADDING_ROUND_UP' visibility='default' elf-symbol-id='value_of_TN_PADDING_ROUND_UP'/>
    <var-decl name='value_of_TN_PADDING_SAME_LOWER' type-id='type-id-121' mangled-name='value_of_TN_PADDING_SAME_LOWER' visibility='default' elf-symbol-id='value_of_TN_PADDING_SAME_LOWER'/>
    <var-decl name='value_of_TN_PADDING_SAME_UPPER' type-id='type-id-122' mangled-name='value_of_TN_PADDING_SAME_UPPER' visibility='default' elf-symbol-id='value_of_TN_PADDING_SAME_UPPER'/>
    <var-decl name='value_of_TN_PHASE_FINISH' type-id='type-id-123' mangled-name='value_of_TN_PHASE_FINISH' visibility='default' elf-symbol-id='value_of_TN_PHASE_FINISH'/>
    <var-decl name='value_of_TN_PHASE_START' type-id='type-id-124' mangled-name='value_of_TN_PHASE_START' visibility='default' elf-symbol-id='value_of_TN_PHASE_START'/>
    <var-decl name='value_of_TN_PIXEL_BGR' type-id='type-id-125' mangled-name='value_of_TN_PIXEL_BGR' visibility='default' elf-symbol-id='value_of_TN_PIXEL_BGR'/>
    <var-decl name='value_of_TN_PIXEL_BGRA' type-id='type-id-126' mangled-name='value_of_TN_PIXEL_BGRA' visibility='default' elf-symbol-id='value_of_TN_PIXEL_BGRA'/>
    <var-decl name='value_of_TN_PIXEL_MONO16' type-id='type-id-127' mangled-name='value_of_TN_PIXEL_MONO16' visibility='default' elf-symbol-id='value_of_TN_PIXEL_MONO16'/>
    <var-decl name='value_of_TN_PIXEL_MONO8' type-id='type-id-128' mangled-name='value_of_TN_PIXEL_MONO8' visibility='default' elf-symbol-id='value_of_TN_PIXEL_MONO8'/>
    <var-decl name='value_of_TN_PIXEL_NV12' type-id='type-id-129' mangled-name='value_of_TN_PIXEL_NV12' visibility='default' elf-symbol-id='value_of_TN_PIXEL_NV12'/>
    <var-decl name='value_of_TN_PIXEL_RGB' type-id='type-id-130' mangled-name='value_of_TN_PIXEL_RGB' visibility='default' elf-symbol-id='value_of_TN_PIXEL_RGB'/>
    <var-decl name='value_of_TN_PIXEL_RGBA' type-id='type-id-131' mangled-name='value_of_TN_PIXEL_RGBA' visibility='default' elf-symbol-id='value_of_TN_PIXEL_RGBA'/>
    <var-decl name='value_of_TN_PRECISION_BF16' type-id='type-id-132' mangled-name='value_of_TN_PRECISION_BF16' visibility='default' elf-symbol-id='value_of_TN_PRECISION_BF16'/>
    <var-decl name='value_of_TN_PRECISION_FP16' type-id='type-id-133' mangled-name='value_of_TN_PRECISION_FP16' visibility='default' elf-symbol-id='value_of_TN_PRECISION_FP16'/>
    <var-decl name='value_of_TN_PRECISION_FP32' type-id='type-id-134' mangled-name='value_of_TN_PRECISION_FP32' visibility='default' elf-symbol-id='value_of_TN_PRECISION_FP32'/>
    <var-decl name='value_of_TN_PRECISION_INT8' type-id='type-id-135' mangled-name='value_of_TN_PRECISION_INT8' visibility='default' elf-symbol-id='value_of_TN_PRECISION_INT8'/>
    <var-decl name='value_of_TN_PRECISION_TF32' type-id='type-id-136' mangled-name='value_of_TN_PRECISION_TF32' visibility='default' elf-symbol-id='value_of_TN_PRECISION_TF32'/>
    <var-decl name='value_of_TN_REDUCE_MAX' type-id='type-id-137' mangled-name='value_of_TN_REDUCE_MAX' visibility='default' elf-symbol-id='value_of_TN_REDUCE_MAX'/>
    <var-decl name='value_of_TN_REDUCE_MEAN' type-id='type-id-138' mangled-name='value_of_TN_REDUCE_MEAN' visibility='default' elf-symbol-id='value_of_TN_REDUCE_MEAN'/>
    <var-decl name='value_of_TN_REDUCE_MIN' type-id='type-id-139' mangled-name='value_of_TN_REDUCE_MIN' visibility='default' elf-symbol-id='value_of_TN_REDUCE_MIN'/>
    <var-decl name='value_of_TN_REDUCE_PRODUCT' type-id='type-id-140' mangled-name='value_of_TN_REDUCE_PRODUCT' visibility='default' elf-symbol-id='value_of_TN_REDUCE_PRODUCT'/>
    <var-decl name='value_of_TN_REDUCE_SUM' type-id='type-id-141' mangled-name='value_of_TN_REDUCE_SUM' visibility='default' elf-symbol-id='value_of_TN_REDUCE_SUM'/>
    <var-decl name='value_of_TN_RESIZE_ALIGN_CORNERS' type-id='type-id-142' mangled-name='value_of_TN_RESIZE_ALIGN_CORNERS' visibility='default' elf-symbol-id='value_of_TN_RESIZE_ALIGN_CORNERS'/>
    <var-decl name='value_of_TN_RESIZE_ASYMMETRIC' type-id='type-id-143' mangled-name='value_of_TN_RESIZE_ASYMMETRIC' visibility='default' elf-symbol-id='value_of_TN_RESIZE_ASYMMETRIC'/>
    <var-decl name='value_of_TN_RESIZE_HALF_PIXEL' type-id='type-id-144' mangled-name='value_of_TN_RESIZE_HALF_PIXEL' visibility='default' elf-symbol-id='value_of_TN_RESIZE_HALF_PIXEL'/>
    <var-decl name='value_of_TN_RUNTIME_STRICT' type-id='type-id-145' mangled-name='value_of_TN_RUNTIME_STRICT' visibility='default' elf-symbol-id='value_of_TN_RUNTIME_STRICT'/>
    <var-decl name='value_of_TN_SEVERITY_ERROR' type-id='type-id-146' mangled-name='value_of_TN_SEVERITY_ERROR' visibility='default' elf-symbol-id='value_of_TN_SEVERITY_ERROR'/>
    <var-decl name='value_of_TN_SEVERITY_INFO' type-id='type-id-147' mangled-name='value_of_TN_SEVERITY_INFO' visibility='default' elf-symbol-id='value_of_TN_SEVERITY_INFO'/>
    <var-decl name='value_of_TN_SEVERITY_INTERNAL_ERROR' type-id='type-id-148' mangled-name='value_of_TN_SEVERITY_INTERNAL_ERROR' visibility='default' elf-symbol-id='value_of_TN_SEVERITY_INTERNAL_ERROR'/>
    <var-decl name='value_of_TN_SEVERITY_VERBOSE' type-id='type-id-149' mangled-name='value_of_TN_SEVERITY_VERBOSE' visibility='default' elf-symbol-id='value_of_TN_SEVERITY_VERBOSE'/>
    <var-decl name='value_of_TN_SEVERITY_WARNING' type-id='type-id-150' mangled-name='value_of_TN_SEVERITY_WARNING' visibility='default' elf-symbol-id='value_of_TN_SEVERITY_WARNING'/>
    <var-decl name='value_of_TN_STEP_COMPLETE' type-id='type-id-151' mangled-name='value_of_TN_STEP_COMPLETE' visibility='default' elf-symbol-id='value_of_TN_STEP_COMPLETE'/>
    <var-decl name='value_of_TN_UINT16' type-id='type-id-152' mangled-name='value_of_TN_UINT16' visibility='default' elf-symbol-id='value_of_TN_UINT16'/>
    <var-decl name='value_of_TN_UINT32' type-id='type-id-153' mangled-name='value_of_TN_UINT32' visibility='default' elf-symbol-id='value_of_TN_UINT32'/>
    <var-decl name='value_of_TN_UINT64' type-id='type-id-154' mangled-name='value_of_TN_UINT64' visibility='default' elf-symbol-id='value_of_TN_UINT64'/>
    <var-decl name='value_of_TN_UINT8' type-id='type-id-155' mangled-name='value_of_TN_UINT8' visibility='default' elf-symbol-id='value_of_TN_UINT8'/>
    <var-decl name='value_of_TN_UNARY_ABS' type-id='type-id-156' mangled-name='value_of_TN_UNARY_ABS' visibility='default' elf-symbol-id='value_of_TN_UNARY_ABS'/>
    <var-decl name='value_of_TN_UNARY_ACOS' type-id='type-id-157' mangled-name='value_of_TN_UNARY_ACOS' visibility='default' elf-symbol-id='value_of_TN_UNARY_ACOS'/>
    <var-decl name='value_of_TN_UNARY_ACOSH' type-id='type-id-158' mangled-name='value_of_TN_UNARY_ACOSH' visibility='default' elf-symbol-id='value_of_TN_UNARY_ACOSH'/>
    <var-decl name='value_of_TN_UNARY_ASIN' type-id='type-id-159' mangled-name='value_of_TN_UNARY_ASIN' visibility='default' elf-symbol-id='value_of_TN_UNARY_ASIN'/>
    <var-decl name='value_of_TN_UNARY_ASINH' type-id='type-id-160' mangled-name='value_of_TN_UNARY_ASINH' visibility='default' elf-symbol-id='value_of_TN_UNARY_ASINH'/>
    <var-decl name='value_of_TN_UNARY_ATAN' type-id='type-id-161' mangled-name='value_of_TN_UNARY_ATAN' visibility='default' elf-symbol-id='value_of_TN_UNARY_ATAN'/>
    <var-decl name='value_of_TN_UNARY_ATANH' type-id='type-id-162' mangled-name='value_of_TN_UNARY_ATANH' visibility='default' elf-symbol-id='value_of_TN_UNARY_ATANH'/>
    <var-decl name='value_of_TN_UNARY_CEIL' type-id='type-id-163' mangled-name='value_of_TN_UNARY_CEIL' visibility='default' elf-symbol-id='value_of_TN_UNARY_CEIL'/>
    <var-decl name='value_of_TN_UNARY_COS' type-id='type-id-164' mangled-name='value_of_TN_UNARY_COS' visibility='default' elf-symbol-id='value_of_TN_UNARY_COS'/>
    <var-decl name='value_of_TN_UNARY_COSH' type-id='type-id-165' mangled-name='value_of_TN_UNARY_COSH' visibility='default' elf-symbol-id='value_of_TN_UNARY_COSH'/>
    <var-decl name='value_of_TN_UNARY_ERF' type-id='type-id-166' mangled-name='value_of_TN_UNARY_ERF' visibility='default' elf-symbol-id='value_of_TN_UNARY_ERF'/>
    <var-decl name='value_of_TN_UNARY_EXP' type-id='type-id-167' mangled-name='value_of_TN_UNARY_EXP' visibility='default' elf-symbol-id='value_of_TN_UNARY_EXP'/>
    <var-decl name='value_of_TN_UNARY_FLOOR' type-id='type-id-168' mangled-name='value_of_TN_UNARY_FLOOR' visibility='default' elf-symbol-id='value_of_TN_UNARY_FLOOR'/>
    <var-decl name='value_of_TN_UNARY_IS_INF' type-id='type-id-169' mangled-name='value_of_TN_UNARY_IS_INF' visibility='default' elf-symbol-id='value_of_TN_UNARY_IS_INF'/>
    <var-decl name='value_of_TN_UNARY_IS_NAN' type-id='type-id-170' mangled-name='value_of_TN_UNARY_IS_NAN' visibility='default' elf-symbol-id='value_of_TN_UNARY_IS_NAN'/>
    <var-decl name='value_of_TN_UNARY_LOG' type-id='type-id-171' mangled-name='value_of_TN_UNARY_LOG' visibility='default' elf-symbol-id='value_of_TN_UNARY_LOG'/>
    <var-decl name='value_of_TN_UNARY_NEG' type-id='type-id-172' mangled-name='value_of_TN_UNARY_NEG' visibility='default' elf-symbol-id='value_of_TN_UNARY_NEG'/>
    <var-decl name='value_of_TN_UNARY_NOT' type-id='type-id-173' mangled-name='value_of_TN_UNARY_NOT' visibility='default' elf-symbol-id='value_of_TN_UNARY_NOT'/>
    <var-decl name='value_of_TN_UNARY_RECIPROCAL' type-id='type-id-174' mangled-name='value_of_TN_UNARY_RECIPROCAL' visibility='default' elf-symbol-id='value_of_TN_UNARY_RECIPROCAL'/>
    <var-decl name='value_of_TN_UNARY_ROUND' type-id='type-id-175' mangled-name='value_of_TN_UNARY_ROUND' visibility='default' elf-symbol-id='value_of_TN_UNARY_ROUND'/>
    <var-decl name='value_of_TN_UNARY_SIGN' type-id='type-id-176' mangled-name='value_of_TN_UNARY_SIGN' visibility='default' elf-symbol-id='value_of_TN_UNARY_SIGN'/>
    <var-decl name='value_of_TN_UNARY_SIN' type-id='type-id-177' mangled-name='value_of_TN_UNARY_SIN' visibility='default' elf-symbol-id='value_of_TN_UNARY_SIN'/>
    <var-decl name='value_of_TN_UNARY_SINH' type-id='type-id-178' mangled-name='value_of_TN_UNARY_SINH' visibility='default' elf-symbol-id='value_of_TN_UNARY_SINH'/>
    <var-decl name='value_of_TN_UNARY_SQRT' type-id='type-id-179' mangled-name='value_of_TN_UNARY_SQRT' visibility='default' elf-symbol-id='value_of_TN_UNARY_SQRT'/>
    <var-decl name='value_of_TN_UNARY_TAN' type-id='type-id-180' mangled-name='value_of_TN_UNARY_TAN' visibility='default' elf-symbol-id='value_of_TN_UNARY_TAN'/>
    <var-decl name='value_of_TN_UNAVAILABLE' type-id='type-id-181' mangled-name='value_of_TN_UNAVAILABLE' visibility='default' elf-symbol-id='value_of_TN_UNAVAILABLE'/>
    <var-decl name='value_of_TN_UNSUPPORTED' type-id='type-id-182' mangled-name='value_of_TN_UNSUPPORTED' visibility='default' elf-symbol-id='value_of_TN_UNSUPPORTED'/>
    <var-decl name='value_of_TN_VISION_CLASSIFY' type-id='type-id-183' mangled-name='value_of_TN_VISION_CLASSIFY' visibility='default' elf-symbol-id='value_of_TN_VISION_CLASSIFY'/>
    <var-decl name='value_of_TN_VISION_DETECT' type-id='type-id-184' mangled-name='value_of_TN_VISION_DETECT' visibility='default' elf-symbol-id='value_of_TN_VISION_DETECT'/>
    <var-decl name='value_of_TN_VISION_FROM_CALLER' type-id='type-id-185' mangled-name='value_of_TN_VISION_FROM_CALLER' visibility='default' elf-symbol-id='value_of_TN_VISION_FROM_CALLER'/>
    <var-decl name='value_of_TN_VISION_FROM_DEFAULT' type-id='type-id-186' mangled-name='value_of_TN_VISION_FROM_DEFAULT' visibility='default' elf-symbol-id='value_of_TN_VISION_FROM_DEFAULT'/>
    <var-decl name='value_of_TN_VISION_FROM_METADATA' type-id='type-id-187' mangled-name='value_of_TN_VISION_FROM_METADATA' visibility='default' elf-symbol-id='value_of_TN_VISION_FROM_METADATA'/>
    <var-decl name='value_of_TN_VISION_FROM_PLAN' type-id='type-id-188' mangled-name='value_of_TN_VISION_FROM_PLAN' visibility='default' elf-symbol-id='value_of_TN_VISION_FROM_PLAN'/>
    <var-decl name='value_of_TN_VISION_FROM_SHAPES' type-id='type-id-189' mangled-name='value_of_TN_VISION_FROM_SHAPES' visibility='default' elf-symbol-id='value_of_TN_VISION_FROM_SHAPES'/>
    <var-decl name='value_of_TN_VISION_ORIENTED_BOXES' type-id='type-id-190' mangled-name='value_of_TN_VISION_ORIENTED_BOXES' visibility='default' elf-symbol-id='value_of_TN_VISION_ORIENTED_BOXES'/>
    <var-decl name='value_of_TN_VISION_POSE' type-id='type-id-191' mangled-name='value_of_TN_VISION_POSE' visibility='default' elf-symbol-id='value_of_TN_VISION_POSE'/>
    <var-decl name='value_of_TN_VISION_SEGMENT' type-id='type-id-192' mangled-name='value_of_TN_VISION_SEGMENT' visibility='default' elf-symbol-id='value_of_TN_VISION_SEGMENT'/>
    <var-decl name='value_of_TN_VISION_SEMANTIC' type-id='type-id-193' mangled-name='value_of_TN_VISION_SEMANTIC' visibility='default' elf-symbol-id='value_of_TN_VISION_SEMANTIC'/>
    <var-decl name='type_of_tn_allocator_handlers_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_allocator_handlers_struct_size' visibility='default' elf-symbol-id='type_of_tn_allocator_handlers_struct_size'/>
    <var-decl name='value_of_tn_allocator_handlers_struct_size' type-id='type-id-196' mangled-name='value_of_tn_allocator_handlers_struct_size' visibility='default' elf-symbol-id='value_of_tn_allocator_handlers_struct_size'/>
    <var-decl name='type_of_tn_allocator_handlers_allocate' type-id='type-id-1222' mangled-name='type_of_tn_allocator_handlers_allocate' visibility='default' elf-symbol-id='type_of_tn_allocator_handlers_allocate'/>
    <var-decl name='value_of_tn_allocator_handlers_allocate' type-id='type-id-194' mangled-name='value_of_tn_allocator_handlers_allocate' visibility='default' elf-symbol-id='value_of_tn_allocator_handlers_allocate'/>
    <var-decl name='type_of_tn_allocator_handlers_deallocate' type-id='type-id-1227' mangled-name='type_of_tn_allocator_handlers_deallocate' visibility='default' elf-symbol-id='type_of_tn_allocator_handlers_deallocate'/>
    <var-decl name='value_of_tn_allocator_handlers_deallocate' type-id='type-id-195' mangled-name='value_of_tn_allocator_handlers_deallocate' visibility='default' elf-symbol-id='value_of_tn_allocator_handlers_deallocate'/>
    <var-decl name='type_of_tn_build_options_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_build_options_struct_size' visibility='default' elf-symbol-id='type_of_tn_build_options_struct_size'/>
    <var-decl name='value_of_tn_build_options_struct_size' type-id='type-id-205' mangled-name='value_of_tn_build_options_struct_size' visibility='default' elf-symbol-id='value_of_tn_build_options_struct_size'/>
    <var-decl name='type_of_tn_build_options_backend' type-id='type-id-779' mangled-name='type_of_tn_build_options_backend' visibility='default' elf-symbol-id='type_of_tn_build_options_backend'/>
    <var-decl name='value_of_tn_build_options_backend' type-id='type-id-199' mangled-name='value_of_tn_build_options_backend' visibility='default' elf-symbol-id='value_of_tn_build_options_backend'/>
    <var-decl name='type_of_tn_build_options_device_index' type-id='type-id-774' mangled-name='type_of_tn_build_options_device_index' visibility='default' elf-symbol-id='type_of_tn_build_options_device_index'/>
    <var-decl name='value_of_tn_build_options_device_index' type-id='type-id-201' mangled-name='value_of_tn_build_options_device_index' visibility='default' elf-symbol-id='value_of_tn_build_options_device_index'/>
    <var-decl name='type_of_tn_build_options_precision' type-id='type-id-846' mangled-name='type_of_tn_build_options_precision' visibility='default' elf-symbol-id='type_of_tn_build_options_precision'/>
    <var-decl name='value_of_tn_build_options_precision' type-id='type-id-204' mangled-name='value_of_tn_build_options_precision' visibility='default' elf-symbol-id='value_of_tn_build_options_precision'/>
    <var-decl name='type_of_tn_build_options_level' type-id='type-id-826' mangled-name='type_of_tn_build_options_level' visibility='default' elf-symbol-id='type_of_tn_build_options_level'/>
    <var-decl name='value_of_tn_build_options_level' type-id='type-id-203' mangled-name='value_of_tn_build_options_level' visibility='default' elf-symbol-id='value_of_tn_build_options_level'/>
    <var-decl name='type_of_tn_build_options_flags' type-id='type-id-1230' mangled-name='type_of_tn_build_options_flags' visibility='default' elf-symbol-id='type_of_tn_build_options_flags'/>
    <var-decl name='value_of_tn_build_options_flags' type-id='type-id-202' mangled-name='value_of_tn_build_options_flags' visibility='default' elf-symbol-id='value_of_tn_build_options_flags'/>
    <var-decl name='type_of_tn_build_options_thread_count' type-id='type-id-1230' mangled-name='type_of_tn_build_options_thread_count' visibility='default' elf-symbol-id='type_of_tn_build_options_thread_count'/>
    <var-decl name='value_of_tn_build_options_thread_count' type-id='type-id-206' mangled-name='value_of_tn_build_options_thread_count' visibility='default' elf-symbol-id='value_of_tn_build_options_thread_count'/>
    <var-decl name='type_of_tn_build_options_architecture_count' type-id='type-id-1230' mangled-name='type_of_tn_build_options_architecture_count' visibility='default' elf-symbol-id='type_of_tn_build_options_architecture_count'/>
    <var-decl name='value_of_tn_build_options_architecture_count' type-id='type-id-197' mangled-name='value_of_tn_build_options_architecture_count' visibility='default' elf-symbol-id='value_of_tn_build_options_architecture_count'/>
    <var-decl name='type_of_tn_build_options_architectures' type-id='type-id-659' mangled-name='type_of_tn_build_options_architectures' visibility='default' elf-symbol-id='type_of_tn_build_options_architectures'/>
    <var-decl name='value_of_tn_build_options_architectures' type-id='type-id-198' mangled-name='value_of_tn_build_options_architectures' visibility='default' elf-symbol-id='value_of_tn_build_options_architectures'/>
    <var-decl name='type_of_tn_build_options_workspace_limit' type-id='type-id-1232' mangled-name='type_of_tn_build_options_workspace_limit' visibility='default' elf-symbol-id='type_of_tn_build_options_workspace_limit'/>
    <var-decl name='value_of_tn_build_options_workspace_limit' type-id='type-id-207' mangled-name='value_of_tn_build_options_workspace_limit' visibility='default' elf-symbol-id='value_of_tn_build_options_workspace_limit'/>
    <var-decl name='type_of_tn_build_options_cache_folder' type-id='type-id-654' mangled-name='type_of_tn_build_options_cache_folder' visibility='default' elf-symbol-id='type_of_tn_build_options_cache_folder'/>
    <var-decl name='value_of_tn_build_options_cache_folder' type-id='type-id-200' mangled-name='value_of_tn_build_options_cache_folder' visibility='default' elf-symbol-id='value_of_tn_build_options_cache_folder'/>
    <var-decl name='type_of_tn_calibration_options_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_calibration_options_struct_size' visibility='default' elf-symbol-id='type_of_tn_calibration_options_struct_size'/>
    <var-decl name='value_of_tn_calibration_options_struct_size' type-id='type-id-210' mangled-name='value_of_tn_calibration_options_struct_size' visibility='default' elf-symbol-id='value_of_tn_calibration_options_struct_size'/>
    <var-decl name='type_of_tn_calibration_options_method' type-id='type-id-797' mangled-name='type_of_tn_calibration_options_method' visibility='default' elf-symbol-id='type_of_tn_calibration_options_method'/>
    <var-decl name='value_of_tn_calibration_options_method' type-id='type-id-208' mangled-name='value_of_tn_calibration_options_method' visibility='default' elf-symbol-id='value_of_tn_calibration_options_method'/>
    <var-decl name='type_of_tn_calibration_options_percentile' type-id='type-id-770' mangled-name='type_of_tn_calibration_options_percentile' visibility='default' elf-symbol-id='type_of_tn_calibration_options_percentile'/>
    <var-decl name='value_of_tn_calibration_options_percentile' type-id='type-id-209' mangled-name='value_of_tn_calibration_options_percentile' visibility='default' elf-symbol-id='value_of_tn_calibration_options_percentile'/>
    <var-decl name='type_of_tn_callback_state_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_callback_state_struct_size' visibility='default' elf-symbol-id='type_of_tn_callback_state_struct_size'/>
    <var-decl name='value_of_tn_callback_state_struct_size' type-id='type-id-216' mangled-name='value_of_tn_callback_state_struct_size' visibility='default' elf-symbol-id='value_of_tn_callback_state_struct_size'/>
    <var-decl name='type_of_tn_callback_state_borrowers' type-id='type-id-1230' mangled-name='type_of_tn_callback_state_borrowers' visibility='default' elf-symbol-id='type_of_tn_callback_state_borrowers'/>
    <var-decl name='value_of_tn_callback_state_borrowers' type-id='type-id-211' mangled-name='value_of_tn_callback_state_borrowers' visibility='default' elf-symbol-id='value_of_tn_callback_state_borrowers'/>
    <var-decl name='type_of_tn_callback_state_invocations' type-id='type-id-1232' mangled-name='type_of_tn_callback_state_invocations' visibility='default' elf-symbol-id='type_of_tn_callback_state_invocations'/>
    <var-decl name='value_of_tn_callback_state_invocations' type-id='type-id-213' mangled-name='value_of_tn_callback_state_invocations' visibility='default' elf-symbol-id='value_of_tn_callback_state_invocations'/>
    <var-decl name='type_of_tn_callback_state_failures' type-id='type-id-1232' mangled-name='type_of_tn_callback_state_failures' visibility='default' elf-symbol-id='type_of_tn_callback_state_failures'/>
    <var-decl name='value_of_tn_callback_state_failures' type-id='type-id-212' mangled-name='value_of_tn_callback_state_failures' visibility='default' elf-symbol-id='value_of_tn_callback_state_failures'/>
    <var-decl name='type_of_tn_callback_state_last_status' type-id='type-id-854' mangled-name='type_of_tn_callback_state_last_status' visibility='default' elf-symbol-id='type_of_tn_callback_state_last_status'/>
    <var-decl name='value_of_tn_callback_state_last_status' type-id='type-id-215' mangled-name='value_of_tn_callback_state_last_status' visibility='default' elf-symbol-id='value_of_tn_callback_state_last_status'/>
    <var-decl name='type_of_tn_callback_state_last_message' type-id='type-id-633' mangled-name='type_of_tn_callback_state_last_message' visibility='default' elf-symbol-id='type_of_tn_callback_state_last_message'/>
    <var-decl name='value_of_tn_callback_state_last_message' type-id='type-id-214' mangled-name='value_of_tn_callback_state_last_message' visibility='default' elf-symbol-id='value_of_tn_callback_state_last_message'/>
    <var-decl name='type_of_tn_debug_tensor_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_debug_tensor_struct_size' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_struct_size'/>
    <var-decl name='value_of_tn_debug_tensor_struct_size' type-id='type-id-223' mangled-name='value_of_tn_debug_tensor_struct_size' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_struct_size'/>
    <var-decl name='type_of_tn_debug_tensor_dtype' type-id='type-id-811' mangled-name='type_of_tn_debug_tensor_dtype' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_dtype'/>
    <var-decl name='value_of_tn_debug_tensor_dtype' type-id='type-id-218' mangled-name='value_of_tn_debug_tensor_dtype' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_dtype'/>
    <var-decl name='type_of_tn_debug_tensor_name' type-id='type-id-654' mangled-name='type_of_tn_debug_tensor_name' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_name'/>
    <var-decl name='value_of_tn_debug_tensor_name' type-id='type-id-219' mangled-name='value_of_tn_debug_tensor_name' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_name'/>
    <var-decl name='type_of_tn_debug_tensor_shape' type-id='type-id-853' mangled-name='type_of_tn_debug_tensor_shape' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_shape'/>
    <var-decl name='value_of_tn_debug_tensor_shape' type-id='type-id-221' mangled-name='value_of_tn_debug_tensor_shape' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_shape'/>
    <var-decl name='type_of_tn_debug_tensor_data' type-id='type-id-1290' mangled-name='type_of_tn_debug_tensor_data' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_data'/>
    <var-decl name='value_of_tn_debug_tensor_data' type-id='type-id-217' mangled-name='value_of_tn_debug_tensor_data' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_data'/>
    <var-decl name='type_of_tn_debug_tensor_on_host' type-id='type-id-630' mangled-name='type_of_tn_debug_tensor_on_host' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_on_host'/>
    <var-decl name='value_of_tn_debug_tensor_on_host' type-id='type-id-220' mangled-name='value_of_tn_debug_tensor_on_host' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_on_host'/>
    <var-decl name='type_of_tn_debug_tensor_stream' type-id='type-id-855' mangled-name='type_of_tn_debug_tensor_stream' visibility='default' elf-symbol-id='type_of_tn_debug_tensor_stream'/>
    <var-decl name='value_of_tn_debug_tensor_stream' type-id='type-id-222' mangled-name='value_of_tn_debug_tensor_stream' visibility='default' elf-symbol-id='value_of_tn_debug_tensor_stream'/>
    <var-decl name='type_of_tn_device_properties_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_device_properties_struct_size' visibility='default' elf-symbol-id='type_of_tn_device_properties_struct_size'/>
    <var-decl name='value_of_tn_device_properties_struct_size' type-id='type-id-230' mangled-name='value_of_tn_device_properties_struct_size' visibility='default' elf-symbol-id='value_of_tn_device_properties_struct_size'/>
    <var-decl name='type_of_tn_device_properties_backend' type-id='type-id-779' mangled-name='type_of_tn_device_properties_backend' visibility='default' elf-symbol-id='type_of_tn_device_properties_backend'/>
    <var-decl name='value_of_tn_device_properties_backend' type-id='type-id-225' mangled-name='value_of_tn_device_properties_backend' visibility='default' elf-symbol-id='value_of_tn_device_properties_backend'/>
    <var-decl name='type_of_tn_device_properties_index' type-id='type-id-774' mangled-name='type_of_tn_device_properties_index' visibility='default' elf-symbol-id='type_of_tn_device_properties_index'/>
    <var-decl name='value_of_tn_device_properties_index' type-id='type-id-227' mangled-name='value_of_tn_device_properties_index' visibility='default' elf-symbol-id='value_of_tn_device_properties_index'/>
    <var-decl name='type_of_tn_device_properties_architecture' type-id='type-id-774' mangled-name='type_of_tn_device_properties_architecture' visibility='default' elf-symbol-id='type_of_tn_device_properties_architecture'/>
    <var-decl name='value_of_tn_device_properties_architecture' type-id='type-id-224' mangled-name='value_of_tn_device_properties_architecture' visibility='default' elf-symbol-id='value_of_tn_device_properties_architecture'/>
    <var-decl name='type_of_tn_device_properties_processors' type-id='type-id-774' mangled-name='type_of_tn_device_properties_processors' visibility='default' elf-symbol-id='type_of_tn_device_properties_processors'/>
    <var-decl name='value_of_tn_device_properties_processors' type-id='type-id-229' mangled-name='value_of_tn_device_properties_processors' visibility='default' elf-symbol-id='value_of_tn_device_properties_processors'/>
    <var-decl name='type_of_tn_device_properties_total_memory' type-id='type-id-1232' mangled-name='type_of_tn_device_properties_total_memory' visibility='default' elf-symbol-id='type_of_tn_device_properties_total_memory'/>
    <var-decl name='value_of_tn_device_properties_total_memory' type-id='type-id-231' mangled-name='value_of_tn_device_properties_total_memory' visibility='default' elf-symbol-id='value_of_tn_device_properties_total_memory'/>
    <var-decl name='type_of_tn_device_properties_free_memory' type-id='type-id-1232' mangled-name='type_of_tn_device_properties_free_memory' visibility='default' elf-symbol-id='type_of_tn_device_properties_free_memory'/>
    <var-decl name='value_of_tn_device_properties_free_memory' type-id='type-id-226' mangled-name='value_of_tn_device_properties_free_memory' visibility='default' elf-symbol-id='value_of_tn_device_properties_free_memory'/>
    <var-decl name='type_of_tn_device_properties_name' type-id='type-id-634' mangled-name='type_of_tn_device_properties_name' visibility='default' elf-symbol-id='type_of_tn_device_properties_name'/>
    <var-decl name='value_of_tn_device_properties_name' type-id='type-id-228' mangled-name='value_of_tn_device_properties_name' visibility='default' elf-symbol-id='value_of_tn_device_properties_name'/>
    <var-decl name='type_of_tn_environment_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_environment_struct_size' visibility='default' elf-symbol-id='type_of_tn_environment_struct_size'/>
    <var-decl name='value_of_tn_environment_struct_size' type-id='type-id-240' mangled-name='value_of_tn_environment_struct_size' visibility='default' elf-symbol-id='value_of_tn_environment_struct_size'/>
    <var-decl name='type_of_tn_environment_version' type-id='type-id-774' mangled-name='type_of_tn_environment_version' visibility='default' elf-symbol-id='type_of_tn_environment_version'/>
    <var-decl name='value_of_tn_environment_version' type-id='type-id-241' mangled-name='value_of_tn_environment_version' visibility='default' elf-symbol-id='value_of_tn_environment_version'/>
    <var-decl name='type_of_tn_environment_cpu_cores' type-id='type-id-774' mangled-name='type_of_tn_environment_cpu_cores' visibility='default' elf-symbol-id='type_of_tn_environment_cpu_cores'/>
    <var-decl name='value_of_tn_environment_cpu_cores' type-id='type-id-232' mangled-name='value_of_tn_environment_cpu_cores' visibility='default' elf-symbol-id='value_of_tn_environment_cpu_cores'/>
    <var-decl name='type_of_tn_environment_cuda_device_count' type-id='type-id-774' mangled-name='type_of_tn_environment_cuda_device_count' visibility='default' elf-symbol-id='type_of_tn_environment_cuda_device_count'/>
    <var-decl name='value_of_tn_environment_cuda_device_count' type-id='type-id-235' mangled-name='value_of_tn_environment_cuda_device_count' visibility='default' elf-symbol-id='value_of_tn_environment_cuda_device_count'/>
    <var-decl name='type_of_tn_environment_cuda_driver_version' type-id='type-id-774' mangled-name='type_of_tn_environment_cuda_driver_version' visibility='default' elf-symbol-id='type_of_tn_environment_cuda_driver_version'/>
    <var-decl name='value_of_tn_environment_cuda_driver_version' type-id='type-id-236' mangled-name='value_of_tn_environment_cuda_driver_version' visibility='default' elf-symbol-id='value_of_tn_environment_cuda_driver_version'/>
    <var-decl name='type_of_tn_environment_nvrtc_version' type-id='type-id-774' mangled-name='type_of_tn_environment_nvrtc_version' visibility='default' elf-symbol-id='type_of_tn_environment_nvrtc_version'/>
    <var-decl name='value_of_tn_environment_nvrtc_version' type-id='type-id-239' mangled-name='value_of_tn_environment_nvrtc_version' visibility='default' elf-symbol-id='value_of_tn_environment_nvrtc_version'/>
    <var-decl name='type_of_tn_environment_cpu_isa' type-id='type-id-635' mangled-name='type_of_tn_environment_cpu_isa' visibility='default' elf-symbol-id='type_of_tn_environment_cpu_isa'/>
    <var-decl name='value_of_tn_environment_cpu_isa' type-id='type-id-234' mangled-name='value_of_tn_environment_cpu_isa' visibility='default' elf-symbol-id='value_of_tn_environment_cpu_isa'/>
    <var-decl name='type_of_tn_environment_cpu_features' type-id='type-id-634' mangled-name='type_of_tn_environment_cpu_features' visibility='default' elf-symbol-id='type_of_tn_environment_cpu_features'/>
    <var-decl name='value_of_tn_environment_cpu_features' type-id='type-id-233' mangled-name='value_of_tn_environment_cpu_features' visibility='default' elf-symbol-id='value_of_tn_environment_cpu_features'/>
    <var-decl name='type_of_tn_environment_cuda_problem' type-id='type-id-636' mangled-name='type_of_tn_environment_cuda_problem' visibility='default' elf-symbol-id='type_of_tn_environment_cuda_problem'/>
    <var-decl name='value_of_tn_environment_cuda_problem' type-id='type-id-237' mangled-name='value_of_tn_environment_cuda_problem' visibility='default' elf-symbol-id='value_of_tn_environment_cuda_problem'/>
    <var-decl name='type_of_tn_environment_nvrtc_problem' type-id='type-id-636' mangled-name='type_of_tn_environment_nvrtc_problem' visibility='default' elf-symbol-id='type_of_tn_environment_nvrtc_problem'/>
    <var-decl name='value_of_tn_environment_nvrtc_problem' type-id='type-id-238' mangled-name='value_of_tn_environment_nvrtc_problem' visibility='default' elf-symbol-id='value_of_tn_environment_nvrtc_problem'/>
    <var-decl name='type_of_tn_frame_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_frame_struct_size' visibility='default' elf-symbol-id='type_of_tn_frame_struct_size'/>
    <var-decl name='value_of_tn_frame_struct_size' type-id='type-id-250' mangled-name='value_of_tn_frame_struct_size' visibility='default' elf-symbol-id='value_of_tn_frame_struct_size'/>
    <var-decl name='type_of_tn_frame_format' type-id='type-id-837' mangled-name='type_of_tn_frame_format' visibility='default' elf-symbol-id='type_of_tn_frame_format'/>
    <var-decl name='value_of_tn_frame_format' type-id='type-id-244' mangled-name='value_of_tn_frame_format' visibility='default' elf-symbol-id='value_of_tn_frame_format'/>
    <var-decl name='type_of_tn_frame_pixels' type-id='type-id-1290' mangled-name='type_of_tn_frame_pixels' visibility='default' elf-symbol-id='type_of_tn_frame_pixels'/>
    <var-decl name='value_of_tn_frame_pixels' type-id='type-id-247' mangled-name='value_of_tn_frame_pixels' visibility='default' elf-symbol-id='value_of_tn_frame_pixels'/>
    <var-decl name='type_of_tn_frame_width' type-id='type-id-774' mangled-name='type_of_tn_frame_width' visibility='default' elf-symbol-id='type_of_tn_frame_width'/>
    <var-decl name='value_of_tn_frame_width' type-id='type-id-251' mangled-name='value_of_tn_frame_width' visibility='default' elf-symbol-id='value_of_tn_frame_width'/>
    <var-decl name='type_of_tn_frame_height' type-id='type-id-774' mangled-name='type_of_tn_frame_height' visibility='default' elf-symbol-id='type_of_tn_frame_height'/>
    <var-decl name='value_of_tn_frame_height' type-id='type-id-245' mangled-name='value_of_tn_frame_height' visibility='default' elf-symbol-id='value_of_tn_frame_height'/>
    <var-decl name='type_of_tn_frame_row_stride' type-id='type-id-777' mangled-name='type_of_tn_frame_row_stride' visibility='default' elf-symbol-id='type_of_tn_frame_row_stride'/>
    <var-decl name='value_of_tn_frame_row_stride' type-id='type-id-249' mangled-name='value_of_tn_frame_row_stride' visibility='default' elf-symbol-id='value_of_tn_frame_row_stride'/>
    <var-decl name='type_of_tn_frame_region' type-id='type-id-849' mangled-name='type_of_tn_frame_region' visibility='default' elf-symbol-id='type_of_tn_frame_region'/>
    <var-decl name='value_of_tn_frame_region' type-id='type-id-248' mangled-name='value_of_tn_frame_region' visibility='default' elf-symbol-id='value_of_tn_frame_region'/>
    <var-decl name='type_of_tn_frame_chroma' type-id='type-id-1290' mangled-name='type_of_tn_frame_chroma' visibility='default' elf-symbol-id='type_of_tn_frame_chroma'/>
    <var-decl name='value_of_tn_frame_chroma' type-id='type-id-243' mangled-name='value_of_tn_frame_chroma' visibility='default' elf-symbol-id='value_of_tn_frame_chroma'/>
    <var-decl name='type_of_tn_frame_bit_depth' type-id='type-id-774' mangled-name='type_of_tn_frame_bit_depth' visibility='default' elf-symbol-id='type_of_tn_frame_bit_depth'/>
    <var-decl name='value_of_tn_frame_bit_depth' type-id='type-id-242' mangled-name='value_of_tn_frame_bit_depth' visibility='default' elf-symbol-id='value_of_tn_frame_bit_depth'/>
    <var-decl name='type_of_tn_frame_on_device' type-id='type-id-774' mangled-name='type_of_tn_frame_on_device' visibility='default' elf-symbol-id='type_of_tn_frame_on_device'/>
    <var-decl name='value_of_tn_frame_on_device' type-id='type-id-246' mangled-name='value_of_tn_frame_on_device' visibility='default' elf-symbol-id='value_of_tn_frame_on_device'/>
    <var-decl name='type_of_tn_launch_shape_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_launch_shape_struct_size' visibility='default' elf-symbol-id='type_of_tn_launch_shape_struct_size'/>
    <var-decl name='value_of_tn_launch_shape_struct_size' type-id='type-id-255' mangled-name='value_of_tn_launch_shape_struct_size' visibility='default' elf-symbol-id='value_of_tn_launch_shape_struct_size'/>
    <var-decl name='type_of_tn_launch_shape_grid' type-id='type-id-1231' mangled-name='type_of_tn_launch_shape_grid' visibility='default' elf-symbol-id='type_of_tn_launch_shape_grid'/>
    <var-decl name='value_of_tn_launch_shape_grid' type-id='type-id-253' mangled-name='value_of_tn_launch_shape_grid' visibility='default' elf-symbol-id='value_of_tn_launch_shape_grid'/>
    <var-decl name='type_of_tn_launch_shape_block' type-id='type-id-1231' mangled-name='type_of_tn_launch_shape_block' visibility='default' elf-symbol-id='type_of_tn_launch_shape_block'/>
    <var-decl name='value_of_tn_launch_shape_block' type-id='type-id-252' mangled-name='value_of_tn_launch_shape_block' visibility='default' elf-symbol-id='value_of_tn_launch_shape_block'/>
    <var-decl name='type_of_tn_launch_shape_shared_bytes' type-id='type-id-1230' mangled-name='type_of_tn_launch_shape_shared_bytes' visibility='default' elf-symbol-id='type_of_tn_launch_shape_shared_bytes'/>
    <var-decl name='value_of_tn_launch_shape_shared_bytes' type-id='type-id-254' mangled-name='value_of_tn_launch_shape_shared_bytes' visibility='default' elf-symbol-id='value_of_tn_launch_shape_shared_bytes'/>
    <var-decl name='type_of_tn_network_origin_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_network_origin_struct_size' visibility='default' elf-symbol-id='type_of_tn_network_origin_struct_size'/>
    <var-decl name='value_of_tn_network_origin_struct_size' type-id='type-id-261' mangled-name='value_of_tn_network_origin_struct_size' visibility='default' elf-symbol-id='value_of_tn_network_origin_struct_size'/>
    <var-decl name='type_of_tn_network_origin_producer' type-id='type-id-654' mangled-name='type_of_tn_network_origin_producer' visibility='default' elf-symbol-id='type_of_tn_network_origin_producer'/>
    <var-decl name='value_of_tn_network_origin_producer' type-id='type-id-260' mangled-name='value_of_tn_network_origin_producer' visibility='default' elf-symbol-id='value_of_tn_network_origin_producer'/>
    <var-decl name='type_of_tn_network_origin_domain' type-id='type-id-654' mangled-name='type_of_tn_network_origin_domain' visibility='default' elf-symbol-id='type_of_tn_network_origin_domain'/>
    <var-decl name='value_of_tn_network_origin_domain' type-id='type-id-257' mangled-name='value_of_tn_network_origin_domain' visibility='default' elf-symbol-id='value_of_tn_network_origin_domain'/>
    <var-decl name='type_of_tn_network_origin_description' type-id='type-id-654' mangled-name='type_of_tn_network_origin_description' visibility='default' elf-symbol-id='type_of_tn_network_origin_description'/>
    <var-decl name='value_of_tn_network_origin_description' type-id='type-id-256' mangled-name='value_of_tn_network_origin_description' visibility='default' elf-symbol-id='value_of_tn_network_origin_description'/>
    <var-decl name='type_of_tn_network_origin_graph_name' type-id='type-id-654' mangled-name='type_of_tn_network_origin_graph_name' visibility='default' elf-symbol-id='type_of_tn_network_origin_graph_name'/>
    <var-decl name='value_of_tn_network_origin_graph_name' type-id='type-id-259' mangled-name='value_of_tn_network_origin_graph_name' visibility='default' elf-symbol-id='value_of_tn_network_origin_graph_name'/>
    <var-decl name='type_of_tn_network_origin_graph_description' type-id='type-id-654' mangled-name='type_of_tn_network_origin_graph_description' visibility='default' elf-symbol-id='type_of_tn_network_origin_graph_description'/>
    <var-decl name='value_of_tn_network_origin_graph_description' type-id='type-id-258' mangled-name='value_of_tn_network_origin_graph_description' visibility='default' elf-symbol-id='value_of_tn_network_origin_graph_description'/>
    <var-decl name='type_of_tn_network_origin_version' type-id='type-id-775' mangled-name='type_of_tn_network_origin_version' visibility='default' elf-symbol-id='type_of_tn_network_origin_version'/>
    <var-decl name='value_of_tn_network_origin_version' type-id='type-id-262' mangled-name='value_of_tn_network_origin_version' visibility='default' elf-symbol-id='value_of_tn_network_origin_version'/>
    <var-decl name='type_of_tn_node_info_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_node_info_struct_size' visibility='default' elf-symbol-id='type_of_tn_node_info_struct_size'/>
    <var-decl name='value_of_tn_node_info_struct_size' type-id='type-id-273' mangled-name='value_of_tn_node_info_struct_size' visibility='default' elf-symbol-id='value_of_tn_node_info_struct_size'/>
    <var-decl name='type_of_tn_node_info_domain_version' type-id='type-id-774' mangled-name='type_of_tn_node_info_domain_version' visibility='default' elf-symbol-id='type_of_tn_node_info_domain_version'/>
    <var-decl name='value_of_tn_node_info_domain_version' type-id='type-id-266' mangled-name='value_of_tn_node_info_domain_version' visibility='default' elf-symbol-id='value_of_tn_node_info_domain_version'/>
    <var-decl name='type_of_tn_node_info_domain' type-id='type-id-654' mangled-name='type_of_tn_node_info_domain' visibility='default' elf-symbol-id='type_of_tn_node_info_domain'/>
    <var-decl name='value_of_tn_node_info_domain' type-id='type-id-265' mangled-name='value_of_tn_node_info_domain' visibility='default' elf-symbol-id='value_of_tn_node_info_domain'/>
    <var-decl name='type_of_tn_node_info_op_type' type-id='type-id-654' mangled-name='type_of_tn_node_info_op_type' visibility='default' elf-symbol-id='type_of_tn_node_info_op_type'/>
    <var-decl name='value_of_tn_node_info_op_type' type-id='type-id-270' mangled-name='value_of_tn_node_info_op_type' visibility='default' elf-symbol-id='value_of_tn_node_info_op_type'/>
    <var-decl name='type_of_tn_node_info_name' type-id='type-id-654' mangled-name='type_of_tn_node_info_name' visibility='default' elf-symbol-id='type_of_tn_node_info_name'/>
    <var-decl name='value_of_tn_node_info_name' type-id='type-id-269' mangled-name='value_of_tn_node_info_name' visibility='default' elf-symbol-id='value_of_tn_node_info_name'/>
    <var-decl name='type_of_tn_node_info_inputs' type-id='type-id-653' mangled-name='type_of_tn_node_info_inputs' visibility='default' elf-symbol-id='type_of_tn_node_info_inputs'/>
    <var-decl name='value_of_tn_node_info_inputs' type-id='type-id-268' mangled-name='value_of_tn_node_info_inputs' visibility='default' elf-symbol-id='value_of_tn_node_info_inputs'/>
    <var-decl name='type_of_tn_node_info_input_count' type-id='type-id-777' mangled-name='type_of_tn_node_info_input_count' visibility='default' elf-symbol-id='type_of_tn_node_info_input_count'/>
    <var-decl name='value_of_tn_node_info_input_count' type-id='type-id-267' mangled-name='value_of_tn_node_info_input_count' visibility='default' elf-symbol-id='value_of_tn_node_info_input_count'/>
    <var-decl name='type_of_tn_node_info_outputs' type-id='type-id-653' mangled-name='type_of_tn_node_info_outputs' visibility='default' elf-symbol-id='type_of_tn_node_info_outputs'/>
    <var-decl name='value_of_tn_node_info_outputs' type-id='type-id-272' mangled-name='value_of_tn_node_info_outputs' visibility='default' elf-symbol-id='value_of_tn_node_info_outputs'/>
    <var-decl name='type_of_tn_node_info_output_count' type-id='type-id-777' mangled-name='type_of_tn_node_info_output_count' visibility='default' elf-symbol-id='type_of_tn_node_info_output_count'/>
    <var-decl name='value_of_tn_node_info_output_count' type-id='type-id-271' mangled-name='value_of_tn_node_info_output_count' visibility='default' elf-symbol-id='value_of_tn_node_info_output_count'/>
    <var-decl name='type_of_tn_node_info_attributes' type-id='type-id-717' mangled-name='type_of_tn_node_info_attributes' visibility='default' elf-symbol-id='type_of_tn_node_info_attributes'/>
    <var-decl name='value_of_tn_node_info_attributes' type-id='type-id-264' mangled-name='value_of_tn_node_info_attributes' visibility='default' elf-symbol-id='value_of_tn_node_info_attributes'/>
    <var-decl name='type_of_tn_node_info_attribute_count' type-id='type-id-777' mangled-name='type_of_tn_node_info_attribute_count' visibility='default' elf-symbol-id='type_of_tn_node_info_attribute_count'/>
    <var-decl name='value_of_tn_node_info_attribute_count' type-id='type-id-263' mangled-name='value_of_tn_node_info_attribute_count' visibility='default' elf-symbol-id='value_of_tn_node_info_attribute_count'/>
    <var-decl name='type_of_tn_operator_support_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_operator_support_struct_size' visibility='default' elf-symbol-id='type_of_tn_operator_support_struct_size'/>
    <var-decl name='value_of_tn_operator_support_struct_size' type-id='type-id-278' mangled-name='value_of_tn_operator_support_struct_size' visibility='default' elf-symbol-id='value_of_tn_operator_support_struct_size'/>
    <var-decl name='type_of_tn_operator_support_first_opset' type-id='type-id-774' mangled-name='type_of_tn_operator_support_first_opset' visibility='default' elf-symbol-id='type_of_tn_operator_support_first_opset'/>
    <var-decl name='value_of_tn_operator_support_first_opset' type-id='type-id-275' mangled-name='value_of_tn_operator_support_first_opset' visibility='default' elf-symbol-id='value_of_tn_operator_support_first_opset'/>
    <var-decl name='type_of_tn_operator_support_last_opset' type-id='type-id-774' mangled-name='type_of_tn_operator_support_last_opset' visibility='default' elf-symbol-id='type_of_tn_operator_support_last_opset'/>
    <var-decl name='value_of_tn_operator_support_last_opset' type-id='type-id-276' mangled-name='value_of_tn_operator_support_last_opset' visibility='default' elf-symbol-id='value_of_tn_operator_support_last_opset'/>
    <var-decl name='type_of_tn_operator_support_domain' type-id='type-id-654' mangled-name='type_of_tn_operator_support_domain' visibility='default' elf-symbol-id='type_of_tn_operator_support_domain'/>
    <var-decl name='value_of_tn_operator_support_domain' type-id='type-id-274' mangled-name='value_of_tn_operator_support_domain' visibility='default' elf-symbol-id='value_of_tn_operator_support_domain'/>
    <var-decl name='type_of_tn_operator_support_name' type-id='type-id-654' mangled-name='type_of_tn_operator_support_name' visibility='default' elf-symbol-id='type_of_tn_operator_support_name'/>
    <var-decl name='value_of_tn_operator_support_name' type-id='type-id-277' mangled-name='value_of_tn_operator_support_name' visibility='default' elf-symbol-id='value_of_tn_operator_support_name'/>
    <var-decl name='type_of_tn_operator_use_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_operator_use_struct_size' visibility='default' elf-symbol-id='type_of_tn_operator_use_struct_size'/>
    <var-decl name='value_of_tn_operator_use_struct_size' type-id='type-id-283' mangled-name='value_of_tn_operator_use_struct_size' visibility='default' elf-symbol-id='value_of_tn_operator_use_struct_size'/>
    <var-decl name='type_of_tn_operator_use_opset' type-id='type-id-774' mangled-name='type_of_tn_operator_use_opset' visibility='default' elf-symbol-id='type_of_tn_operator_use_opset'/>
    <var-decl name='value_of_tn_operator_use_opset' type-id='type-id-282' mangled-name='value_of_tn_operator_use_opset' visibility='default' elf-symbol-id='value_of_tn_operator_use_opset'/>
    <var-decl name='type_of_tn_operator_use_domain' type-id='type-id-654' mangled-name='type_of_tn_operator_use_domain' visibility='default' elf-symbol-id='type_of_tn_operator_use_domain'/>
    <var-decl name='value_of_tn_operator_use_domain' type-id='type-id-280' mangled-name='value_of_tn_operator_use_domain' visibility='default' elf-symbol-id='value_of_tn_operator_use_domain'/>
    <var-decl name='type_of_tn_operator_use_name' type-id='type-id-654' mangled-name='type_of_tn_operator_use_name' visibility='default' elf-symbol-id='type_of_tn_operator_use_name'/>
    <var-decl name='value_of_tn_operator_use_name' type-id='type-id-281' mangled-name='value_of_tn_operator_use_name' visibility='default' elf-symbol-id='value_of_tn_operator_use_name'/>
    <var-decl name='type_of_tn_operator_use_count' type-id='type-id-1232' mangled-name='type_of_tn_operator_use_count' visibility='default' elf-symbol-id='type_of_tn_operator_use_count'/>
    <var-decl name='value_of_tn_operator_use_count' type-id='type-id-279' mangled-name='value_of_tn_operator_use_count' visibility='default' elf-symbol-id='value_of_tn_operator_use_count'/>
    <var-decl name='type_of_tn_output_handlers_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_output_handlers_struct_size' visibility='default' elf-symbol-id='type_of_tn_output_handlers_struct_size'/>
    <var-decl name='value_of_tn_output_handlers_struct_size' type-id='type-id-286' mangled-name='value_of_tn_output_handlers_struct_size' visibility='default' elf-symbol-id='value_of_tn_output_handlers_struct_size'/>
    <var-decl name='type_of_tn_output_handlers_reallocate' type-id='type-id-1205' mangled-name='type_of_tn_output_handlers_reallocate' visibility='default' elf-symbol-id='type_of_tn_output_handlers_reallocate'/>
    <var-decl name='value_of_tn_output_handlers_reallocate' type-id='type-id-285' mangled-name='value_of_tn_output_handlers_reallocate' visibility='default' elf-symbol-id='value_of_tn_output_handlers_reallocate'/>
    <var-decl name='type_of_tn_output_handlers_notify_shape' type-id='type-id-1199' mangled-name='type_of_tn_output_handlers_notify_shape' visibility='default' elf-symbol-id='type_of_tn_output_handlers_notify_shape'/>
    <var-decl name='value_of_tn_output_handlers_notify_shape' type-id='type-id-284' mangled-name='value_of_tn_output_handlers_notify_shape' visibility='default' elf-symbol-id='value_of_tn_output_handlers_notify_shape'/>
    <var-decl name='type_of_tn_output_request_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_output_request_struct_size' visibility='default' elf-symbol-id='type_of_tn_output_request_struct_size'/>
    <var-decl name='value_of_tn_output_request_struct_size' type-id='type-id-292' mangled-name='value_of_tn_output_request_struct_size' visibility='default' elf-symbol-id='value_of_tn_output_request_struct_size'/>
    <var-decl name='type_of_tn_output_request_name' type-id='type-id-654' mangled-name='type_of_tn_output_request_name' visibility='default' elf-symbol-id='type_of_tn_output_request_name'/>
    <var-decl name='value_of_tn_output_request_name' type-id='type-id-289' mangled-name='value_of_tn_output_request_name' visibility='default' elf-symbol-id='value_of_tn_output_request_name'/>
    <var-decl name='type_of_tn_output_request_current' type-id='type-id-1290' mangled-name='type_of_tn_output_request_current' visibility='default' elf-symbol-id='type_of_tn_output_request_current'/>
    <var-decl name='value_of_tn_output_request_current' type-id='type-id-288' mangled-name='value_of_tn_output_request_current' visibility='default' elf-symbol-id='value_of_tn_output_request_current'/>
    <var-decl name='type_of_tn_output_request_size' type-id='type-id-777' mangled-name='type_of_tn_output_request_size' visibility='default' elf-symbol-id='type_of_tn_output_request_size'/>
    <var-decl name='value_of_tn_output_request_size' type-id='type-id-290' mangled-name='value_of_tn_output_request_size' visibility='default' elf-symbol-id='value_of_tn_output_request_size'/>
    <var-decl name='type_of_tn_output_request_alignment' type-id='type-id-777' mangled-name='type_of_tn_output_request_alignment' visibility='default' elf-symbol-id='type_of_tn_output_request_alignment'/>
    <var-decl name='value_of_tn_output_request_alignment' type-id='type-id-287' mangled-name='value_of_tn_output_request_alignment' visibility='default' elf-symbol-id='value_of_tn_output_request_alignment'/>
    <var-decl name='type_of_tn_output_request_stream' type-id='type-id-855' mangled-name='type_of_tn_output_request_stream' visibility='default' elf-symbol-id='type_of_tn_output_request_stream'/>
    <var-decl name='value_of_tn_output_request_stream' type-id='type-id-291' mangled-name='value_of_tn_output_request_stream' visibility='default' elf-symbol-id='value_of_tn_output_request_stream'/>
    <var-decl name='type_of_tn_placement_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_placement_struct_size' visibility='default' elf-symbol-id='type_of_tn_placement_struct_size'/>
    <var-decl name='value_of_tn_placement_struct_size' type-id='type-id-299' mangled-name='value_of_tn_placement_struct_size' visibility='default' elf-symbol-id='value_of_tn_placement_struct_size'/>
    <var-decl name='type_of_tn_placement_resized_width' type-id='type-id-774' mangled-name='type_of_tn_placement_resized_width' visibility='default' elf-symbol-id='type_of_tn_placement_resized_width'/>
    <var-decl name='value_of_tn_placement_resized_width' type-id='type-id-298' mangled-name='value_of_tn_placement_resized_width' visibility='default' elf-symbol-id='value_of_tn_placement_resized_width'/>
    <var-decl name='type_of_tn_placement_resized_height' type-id='type-id-774' mangled-name='type_of_tn_placement_resized_height' visibility='default' elf-symbol-id='type_of_tn_placement_resized_height'/>
    <var-decl name='value_of_tn_placement_resized_height' type-id='type-id-297' mangled-name='value_of_tn_placement_resized_height' visibility='default' elf-symbol-id='value_of_tn_placement_resized_height'/>
    <var-decl name='type_of_tn_placement_pad_x' type-id='type-id-774' mangled-name='type_of_tn_placement_pad_x' visibility='default' elf-symbol-id='type_of_tn_placement_pad_x'/>
    <var-decl name='value_of_tn_placement_pad_x' type-id='type-id-295' mangled-name='value_of_tn_placement_pad_x' visibility='default' elf-symbol-id='value_of_tn_placement_pad_x'/>
    <var-decl name='type_of_tn_placement_pad_y' type-id='type-id-774' mangled-name='type_of_tn_placement_pad_y' visibility='default' elf-symbol-id='type_of_tn_placement_pad_y'/>
    <var-decl name='value_of_tn_placement_pad_y' type-id='type-id-296' mangled-name='value_of_tn_placement_pad_y' visibility='default' elf-symbol-id='value_of_tn_placement_pad_y'/>
    <var-decl name='type_of_tn_placement_crop_x' type-id='type-id-774' mangled-name='type_of_tn_placement_crop_x' visibility='default' elf-symbol-id='type_of_tn_placement_crop_x'/>
    <var-decl name='value_of_tn_placement_crop_x' type-id='type-id-293' mangled-name='value_of_tn_placement_crop_x' visibility='default' elf-symbol-id='value_of_tn_placement_crop_x'/>
    <var-decl name='type_of_tn_placement_crop_y' type-id='type-id-774' mangled-name='type_of_tn_placement_crop_y' visibility='default' elf-symbol-id='type_of_tn_placement_crop_y'/>
    <var-decl name='value_of_tn_placement_crop_y' type-id='type-id-294' mangled-name='value_of_tn_placement_crop_y' visibility='default' elf-symbol-id='value_of_tn_placement_crop_y'/>
    <var-decl name='type_of_tn_plugin_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_plugin_struct_size' visibility='default' elf-symbol-id='type_of_tn_plugin_struct_size'/>
    <var-decl name='value_of_tn_plugin_struct_size' type-id='type-id-323' mangled-name='value_of_tn_plugin_struct_size' visibility='default' elf-symbol-id='value_of_tn_plugin_struct_size'/>
    <var-decl name='type_of_tn_plugin_version' type-id='type-id-1230' mangled-name='type_of_tn_plugin_version' visibility='default' elf-symbol-id='type_of_tn_plugin_version'/>
    <var-decl name='value_of_tn_plugin_version' type-id='type-id-325' mangled-name='value_of_tn_plugin_version' visibility='default' elf-symbol-id='value_of_tn_plugin_version'/>
    <var-decl name='type_of_tn_plugin_domain' type-id='type-id-654' mangled-name='type_of_tn_plugin_domain' visibility='default' elf-symbol-id='type_of_tn_plugin_domain'/>
    <var-decl name='value_of_tn_plugin_domain' type-id='type-id-310' mangled-name='value_of_tn_plugin_domain' visibility='default' elf-symbol-id='value_of_tn_plugin_domain'/>
    <var-decl name='type_of_tn_plugin_name' type-id='type-id-654' mangled-name='type_of_tn_plugin_name' visibility='default' elf-symbol-id='type_of_tn_plugin_name'/>
    <var-decl name='value_of_tn_plugin_name' type-id='type-id-313' mangled-name='value_of_tn_plugin_name' visibility='default' elf-symbol-id='value_of_tn_plugin_name'/>
    <var-decl name='type_of_tn_plugin_user' type-id='type-id-1290' mangled-name='type_of_tn_plugin_user' visibility='default' elf-symbol-id='type_of_tn_plugin_user'/>
    <var-decl name='value_of_tn_plugin_user' type-id='type-id-324' mangled-name='value_of_tn_plugin_user' visibility='default' elf-symbol-id='value_of_tn_plugin_user'/>
    <var-decl name='type_of_tn_plugin_infer' type-id='type-id-1211' mangled-name='type_of_tn_plugin_infer' visibility='default' elf-symbol-id='type_of_tn_plugin_infer'/>
    <var-decl name='value_of_tn_plugin_infer' type-id='type-id-311' mangled-name='value_of_tn_plugin_infer' visibility='default' elf-symbol-id='value_of_tn_plugin_infer'/>
    <var-decl name='type_of_tn_plugin_run_cpu' type-id='type-id-1207' mangled-name='type_of_tn_plugin_run_cpu' visibility='default' elf-symbol-id='type_of_tn_plugin_run_cpu'/>
    <var-decl name='value_of_tn_plugin_run_cpu' type-id='type-id-314' mangled-name='value_of_tn_plugin_run_cpu' visibility='default' elf-symbol-id='value_of_tn_plugin_run_cpu'/>
    <var-decl name='type_of_tn_plugin_launch_cuda' type-id='type-id-1207' mangled-name='type_of_tn_plugin_launch_cuda' visibility='default' elf-symbol-id='type_of_tn_plugin_launch_cuda'/>
    <var-decl name='value_of_tn_plugin_launch_cuda' type-id='type-id-312' mangled-name='value_of_tn_plugin_launch_cuda' visibility='default' elf-symbol-id='value_of_tn_plugin_launch_cuda'/>
    <var-decl name='type_of_tn_plugin_call_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_plugin_call_struct_size' visibility='default' elf-symbol-id='type_of_tn_plugin_call_struct_size'/>
    <var-decl name='value_of_tn_plugin_call_struct_size' type-id='type-id-308' mangled-name='value_of_tn_plugin_call_struct_size' visibility='default' elf-symbol-id='value_of_tn_plugin_call_struct_size'/>
    <var-decl name='type_of_tn_plugin_call_fields' type-id='type-id-697' mangled-name='type_of_tn_plugin_call_fields' visibility='default' elf-symbol-id='type_of_tn_plugin_call_fields'/>
    <var-decl name='value_of_tn_plugin_call_fields' type-id='type-id-302' mangled-name='value_of_tn_plugin_call_fields' visibility='default' elf-symbol-id='value_of_tn_plugin_call_fields'/>
    <var-decl name='type_of_tn_plugin_call_field_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_call_field_count' visibility='default' elf-symbol-id='type_of_tn_plugin_call_field_count'/>
    <var-decl name='value_of_tn_plugin_call_field_count' type-id='type-id-301' mangled-name='value_of_tn_plugin_call_field_count' visibility='default' elf-symbol-id='value_of_tn_plugin_call_field_count'/>
    <var-decl name='type_of_tn_plugin_call_inputs' type-id='type-id-733' mangled-name='type_of_tn_plugin_call_inputs' visibility='default' elf-symbol-id='type_of_tn_plugin_call_inputs'/>
    <var-decl name='value_of_tn_plugin_call_inputs' type-id='type-id-304' mangled-name='value_of_tn_plugin_call_inputs' visibility='default' elf-symbol-id='value_of_tn_plugin_call_inputs'/>
    <var-decl name='type_of_tn_plugin_call_input_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_call_input_count' visibility='default' elf-symbol-id='type_of_tn_plugin_call_input_count'/>
    <var-decl name='value_of_tn_plugin_call_input_count' type-id='type-id-303' mangled-name='value_of_tn_plugin_call_input_count' visibility='default' elf-symbol-id='value_of_tn_plugin_call_input_count'/>
    <var-decl name='type_of_tn_plugin_call_outputs' type-id='type-id-733' mangled-name='type_of_tn_plugin_call_outputs' visibility='default' elf-symbol-id='type_of_tn_plugin_call_outputs'/>
    <var-decl name='value_of_tn_plugin_call_outputs' type-id='type-id-306' mangled-name='value_of_tn_plugin_call_outputs' visibility='default' elf-symbol-id='value_of_tn_plugin_call_outputs'/>
    <var-decl name='type_of_tn_plugin_call_output_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_call_output_count' visibility='default' elf-symbol-id='type_of_tn_plugin_call_output_count'/>
    <var-decl name='value_of_tn_plugin_call_output_count' type-id='type-id-305' mangled-name='value_of_tn_plugin_call_output_count' visibility='default' elf-symbol-id='value_of_tn_plugin_call_output_count'/>
    <var-decl name='type_of_tn_plugin_call_workspace' type-id='type-id-1290' mangled-name='type_of_tn_plugin_call_workspace' visibility='default' elf-symbol-id='type_of_tn_plugin_call_workspace'/>
    <var-decl name='value_of_tn_plugin_call_workspace' type-id='type-id-309' mangled-name='value_of_tn_plugin_call_workspace' visibility='default' elf-symbol-id='value_of_tn_plugin_call_workspace'/>
    <var-decl name='type_of_tn_plugin_call_device' type-id='type-id-809' mangled-name='type_of_tn_plugin_call_device' visibility='default' elf-symbol-id='type_of_tn_plugin_call_device'/>
    <var-decl name='value_of_tn_plugin_call_device' type-id='type-id-300' mangled-name='value_of_tn_plugin_call_device' visibility='default' elf-symbol-id='value_of_tn_plugin_call_device'/>
    <var-decl name='type_of_tn_plugin_call_stream' type-id='type-id-855' mangled-name='type_of_tn_plugin_call_stream' visibility='default' elf-symbol-id='type_of_tn_plugin_call_stream'/>
    <var-decl name='value_of_tn_plugin_call_stream' type-id='type-id-307' mangled-name='value_of_tn_plugin_call_stream' visibility='default' elf-symbol-id='value_of_tn_plugin_call_stream'/>
    <var-decl name='type_of_tn_plugin_signature_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_plugin_signature_struct_size' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_struct_size'/>
    <var-decl name='value_of_tn_plugin_signature_struct_size' type-id='type-id-321' mangled-name='value_of_tn_plugin_signature_struct_size' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_struct_size'/>
    <var-decl name='type_of_tn_plugin_signature_fields' type-id='type-id-697' mangled-name='type_of_tn_plugin_signature_fields' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_fields'/>
    <var-decl name='value_of_tn_plugin_signature_fields' type-id='type-id-316' mangled-name='value_of_tn_plugin_signature_fields' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_fields'/>
    <var-decl name='type_of_tn_plugin_signature_field_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_signature_field_count' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_field_count'/>
    <var-decl name='value_of_tn_plugin_signature_field_count' type-id='type-id-315' mangled-name='value_of_tn_plugin_signature_field_count' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_field_count'/>
    <var-decl name='type_of_tn_plugin_signature_inputs' type-id='type-id-735' mangled-name='type_of_tn_plugin_signature_inputs' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_inputs'/>
    <var-decl name='value_of_tn_plugin_signature_inputs' type-id='type-id-318' mangled-name='value_of_tn_plugin_signature_inputs' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_inputs'/>
    <var-decl name='type_of_tn_plugin_signature_input_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_signature_input_count' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_input_count'/>
    <var-decl name='value_of_tn_plugin_signature_input_count' type-id='type-id-317' mangled-name='value_of_tn_plugin_signature_input_count' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_input_count'/>
    <var-decl name='type_of_tn_plugin_signature_outputs' type-id='type-id-845' mangled-name='type_of_tn_plugin_signature_outputs' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_outputs'/>
    <var-decl name='value_of_tn_plugin_signature_outputs' type-id='type-id-320' mangled-name='value_of_tn_plugin_signature_outputs' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_outputs'/>
    <var-decl name='type_of_tn_plugin_signature_output_count' type-id='type-id-777' mangled-name='type_of_tn_plugin_signature_output_count' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_output_count'/>
    <var-decl name='value_of_tn_plugin_signature_output_count' type-id='type-id-319' mangled-name='value_of_tn_plugin_signature_output_count' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_output_count'/>
    <var-decl name='type_of_tn_plugin_signature_workspace' type-id='type-id-713' mangled-name='type_of_tn_plugin_signature_workspace' visibility='default' elf-symbol-id='type_of_tn_plugin_signature_workspace'/>
    <var-decl name='value_of_tn_plugin_signature_workspace' type-id='type-id-322' mangled-name='value_of_tn_plugin_signature_workspace' visibility='default' elf-symbol-id='value_of_tn_plugin_signature_workspace'/>
    <var-decl name='type_of_tn_progress_event_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_progress_event_struct_size' visibility='default' elf-symbol-id='type_of_tn_progress_event_struct_size'/>
    <var-decl name='value_of_tn_progress_event_struct_size' type-id='type-id-333' mangled-name='value_of_tn_progress_event_struct_size' visibility='default' elf-symbol-id='value_of_tn_progress_event_struct_size'/>
    <var-decl name='type_of_tn_progress_event_kind' type-id='type-id-848' mangled-name='type_of_tn_progress_event_kind' visibility='default' elf-symbol-id='type_of_tn_progress_event_kind'/>
    <var-decl name='value_of_tn_progress_event_kind' type-id='type-id-326' mangled-name='value_of_tn_progress_event_kind' visibility='default' elf-symbol-id='value_of_tn_progress_event_kind'/>
    <var-decl name='type_of_tn_progress_event_phase' type-id='type-id-654' mangled-name='type_of_tn_progress_event_phase' visibility='default' elf-symbol-id='type_of_tn_progress_event_phase'/>
    <var-decl name='value_of_tn_progress_event_phase' type-id='type-id-329' mangled-name='value_of_tn_progress_event_phase' visibility='default' elf-symbol-id='value_of_tn_progress_event_phase'/>
    <var-decl name='type_of_tn_progress_event_phase_length' type-id='type-id-777' mangled-name='type_of_tn_progress_event_phase_length' visibility='default' elf-symbol-id='type_of_tn_progress_event_phase_length'/>
    <var-decl name='value_of_tn_progress_event_phase_length' type-id='type-id-330' mangled-name='value_of_tn_progress_event_phase_length' visibility='default' elf-symbol-id='value_of_tn_progress_event_phase_length'/>
    <var-decl name='type_of_tn_progress_event_parent' type-id='type-id-654' mangled-name='type_of_tn_progress_event_parent' visibility='default' elf-symbol-id='type_of_tn_progress_event_parent'/>
    <var-decl name='value_of_tn_progress_event_parent' type-id='type-id-327' mangled-name='value_of_tn_progress_event_parent' visibility='default' elf-symbol-id='value_of_tn_progress_event_parent'/>
    <var-decl name='type_of_tn_progress_event_parent_length' type-id='type-id-777' mangled-name='type_of_tn_progress_event_parent_length' visibility='default' elf-symbol-id='type_of_tn_progress_event_parent_length'/>
    <var-decl name='value_of_tn_progress_event_parent_length' type-id='type-id-328' mangled-name='value_of_tn_progress_event_parent_length' visibility='default' elf-symbol-id='value_of_tn_progress_event_parent_length'/>
    <var-decl name='type_of_tn_progress_event_step' type-id='type-id-774' mangled-name='type_of_tn_progress_event_step' visibility='default' elf-symbol-id='type_of_tn_progress_event_step'/>
    <var-decl name='value_of_tn_progress_event_step' type-id='type-id-331' mangled-name='value_of_tn_progress_event_step' visibility='default' elf-symbol-id='value_of_tn_progress_event_step'/>
    <var-decl name='type_of_tn_progress_event_step_count' type-id='type-id-774' mangled-name='type_of_tn_progress_event_step_count' visibility='default' elf-symbol-id='type_of_tn_progress_event_step_count'/>
    <var-decl name='value_of_tn_progress_event_step_count' type-id='type-id-332' mangled-name='value_of_tn_progress_event_step_count' visibility='default' elf-symbol-id='value_of_tn_progress_event_step_count'/>
    <var-decl name='type_of_tn_runtime_options_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_runtime_options_struct_size' visibility='default' elf-symbol-id='type_of_tn_runtime_options_struct_size'/>
    <var-decl name='value_of_tn_runtime_options_struct_size' type-id='type-id-337' mangled-name='value_of_tn_runtime_options_struct_size' visibility='default' elf-symbol-id='value_of_tn_runtime_options_struct_size'/>
    <var-decl name='type_of_tn_runtime_options_backend' type-id='type-id-779' mangled-name='type_of_tn_runtime_options_backend' visibility='default' elf-symbol-id='type_of_tn_runtime_options_backend'/>
    <var-decl name='value_of_tn_runtime_options_backend' type-id='type-id-334' mangled-name='value_of_tn_runtime_options_backend' visibility='default' elf-symbol-id='value_of_tn_runtime_options_backend'/>
    <var-decl name='type_of_tn_runtime_options_device_index' type-id='type-id-774' mangled-name='type_of_tn_runtime_options_device_index' visibility='default' elf-symbol-id='type_of_tn_runtime_options_device_index'/>
    <var-decl name='value_of_tn_runtime_options_device_index' type-id='type-id-335' mangled-name='value_of_tn_runtime_options_device_index' visibility='default' elf-symbol-id='value_of_tn_runtime_options_device_index'/>
    <var-decl name='type_of_tn_runtime_options_thread_count' type-id='type-id-1230' mangled-name='type_of_tn_runtime_options_thread_count' visibility='default' elf-symbol-id='type_of_tn_runtime_options_thread_count'/>
    <var-decl name='value_of_tn_runtime_options_thread_count' type-id='type-id-338' mangled-name='value_of_tn_runtime_options_thread_count' visibility='default' elf-symbol-id='value_of_tn_runtime_options_thread_count'/>
    <var-decl name='type_of_tn_runtime_options_flags' type-id='type-id-1230' mangled-name='type_of_tn_runtime_options_flags' visibility='default' elf-symbol-id='type_of_tn_runtime_options_flags'/>
    <var-decl name='value_of_tn_runtime_options_flags' type-id='type-id-336' mangled-name='value_of_tn_runtime_options_flags' visibility='default' elf-symbol-id='value_of_tn_runtime_options_flags'/>
    <var-decl name='type_of_tn_tensor_info_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_tensor_info_struct_size' visibility='default' elf-symbol-id='type_of_tn_tensor_info_struct_size'/>
    <var-decl name='value_of_tn_tensor_info_struct_size' type-id='type-id-345' mangled-name='value_of_tn_tensor_info_struct_size' visibility='default' elf-symbol-id='value_of_tn_tensor_info_struct_size'/>
    <var-decl name='type_of_tn_tensor_info_dtype' type-id='type-id-811' mangled-name='type_of_tn_tensor_info_dtype' visibility='default' elf-symbol-id='type_of_tn_tensor_info_dtype'/>
    <var-decl name='value_of_tn_tensor_info_dtype' type-id='type-id-340' mangled-name='value_of_tn_tensor_info_dtype' visibility='default' elf-symbol-id='value_of_tn_tensor_info_dtype'/>
    <var-decl name='type_of_tn_tensor_info_name' type-id='type-id-654' mangled-name='type_of_tn_tensor_info_name' visibility='default' elf-symbol-id='type_of_tn_tensor_info_name'/>
    <var-decl name='value_of_tn_tensor_info_name' type-id='type-id-343' mangled-name='value_of_tn_tensor_info_name' visibility='default' elf-symbol-id='value_of_tn_tensor_info_name'/>
    <var-decl name='type_of_tn_tensor_info_shape' type-id='type-id-853' mangled-name='type_of_tn_tensor_info_shape' visibility='default' elf-symbol-id='type_of_tn_tensor_info_shape'/>
    <var-decl name='value_of_tn_tensor_info_shape' type-id='type-id-344' mangled-name='value_of_tn_tensor_info_shape' visibility='default' elf-symbol-id='value_of_tn_tensor_info_shape'/>
    <var-decl name='type_of_tn_tensor_info_dim_names' type-id='type-id-655' mangled-name='type_of_tn_tensor_info_dim_names' visibility='default' elf-symbol-id='type_of_tn_tensor_info_dim_names'/>
    <var-decl name='value_of_tn_tensor_info_dim_names' type-id='type-id-339' mangled-name='value_of_tn_tensor_info_dim_names' visibility='default' elf-symbol-id='value_of_tn_tensor_info_dim_names'/>
    <var-decl name='type_of_tn_tensor_info_layout' type-id='type-id-825' mangled-name='type_of_tn_tensor_info_layout' visibility='default' elf-symbol-id='type_of_tn_tensor_info_layout'/>
    <var-decl name='value_of_tn_tensor_info_layout' type-id='type-id-342' mangled-name='value_of_tn_tensor_info_layout' visibility='default' elf-symbol-id='value_of_tn_tensor_info_layout'/>
    <var-decl name='type_of_tn_tensor_info_is_shape_tensor' type-id='type-id-630' mangled-name='type_of_tn_tensor_info_is_shape_tensor' visibility='default' elf-symbol-id='type_of_tn_tensor_info_is_shape_tensor'/>
    <var-decl name='value_of_tn_tensor_info_is_shape_tensor' type-id='type-id-341' mangled-name='value_of_tn_tensor_info_is_shape_tensor' visibility='default' elf-symbol-id='value_of_tn_tensor_info_is_shape_tensor'/>
    <var-decl name='type_of_tn_vision_info_task' type-id='type-id-870' mangled-name='type_of_tn_vision_info_task' visibility='default' elf-symbol-id='type_of_tn_vision_info_task'/>
    <var-decl name='value_of_tn_vision_info_task' type-id='type-id-354' mangled-name='value_of_tn_vision_info_task' visibility='default' elf-symbol-id='value_of_tn_vision_info_task'/>
    <var-decl name='type_of_tn_vision_info_class_count' type-id='type-id-774' mangled-name='type_of_tn_vision_info_class_count' visibility='default' elf-symbol-id='type_of_tn_vision_info_class_count'/>
    <var-decl name='value_of_tn_vision_info_class_count' type-id='type-id-347' mangled-name='value_of_tn_vision_info_class_count' visibility='default' elf-symbol-id='value_of_tn_vision_info_class_count'/>
    <var-decl name='type_of_tn_vision_info_keypoint_count' type-id='type-id-774' mangled-name='type_of_tn_vision_info_keypoint_count' visibility='default' elf-symbol-id='type_of_tn_vision_info_keypoint_count'/>
    <var-decl name='value_of_tn_vision_info_keypoint_count' type-id='type-id-352' mangled-name='value_of_tn_vision_info_keypoint_count' visibility='default' elf-symbol-id='value_of_tn_vision_info_keypoint_count'/>
    <var-decl name='type_of_tn_vision_info_batch_size' type-id='type-id-774' mangled-name='type_of_tn_vision_info_batch_size' visibility='default' elf-symbol-id='type_of_tn_vision_info_batch_size'/>
    <var-decl name='value_of_tn_vision_info_batch_size' type-id='type-id-346' mangled-name='value_of_tn_vision_info_batch_size' visibility='default' elf-symbol-id='value_of_tn_vision_info_batch_size'/>
    <var-decl name='type_of_tn_vision_info_input_shape' type-id='type-id-853' mangled-name='type_of_tn_vision_info_input_shape' visibility='default' elf-symbol-id='type_of_tn_vision_info_input_shape'/>
    <var-decl name='value_of_tn_vision_info_input_shape' type-id='type-id-349' mangled-name='value_of_tn_vision_info_input_shape' visibility='default' elf-symbol-id='value_of_tn_vision_info_input_shape'/>
    <var-decl name='type_of_tn_vision_info_input_type' type-id='type-id-811' mangled-name='type_of_tn_vision_info_input_type' visibility='default' elf-symbol-id='type_of_tn_vision_info_input_type'/>
    <var-decl name='value_of_tn_vision_info_input_type' type-id='type-id-350' mangled-name='value_of_tn_vision_info_input_type' visibility='default' elf-symbol-id='value_of_tn_vision_info_input_type'/>
    <var-decl name='type_of_tn_vision_info_input_width' type-id='type-id-774' mangled-name='type_of_tn_vision_info_input_width' visibility='default' elf-symbol-id='type_of_tn_vision_info_input_width'/>
    <var-decl name='value_of_tn_vision_info_input_width' type-id='type-id-351' mangled-name='value_of_tn_vision_info_input_width' visibility='default' elf-symbol-id='value_of_tn_vision_info_input_width'/>
    <var-decl name='type_of_tn_vision_info_input_height' type-id='type-id-774' mangled-name='type_of_tn_vision_info_input_height' visibility='default' elf-symbol-id='type_of_tn_vision_info_input_height'/>
    <var-decl name='value_of_tn_vision_info_input_height' type-id='type-id-348' mangled-name='value_of_tn_vision_info_input_height' visibility='default' elf-symbol-id='value_of_tn_vision_info_input_height'/>
    <var-decl name='type_of_tn_vision_info_processes_on_device' type-id='type-id-774' mangled-name='type_of_tn_vision_info_processes_on_device' visibility='default' elf-symbol-id='type_of_tn_vision_info_processes_on_device'/>
    <var-decl name='value_of_tn_vision_info_processes_on_device' type-id='type-id-353' mangled-name='value_of_tn_vision_info_processes_on_device' visibility='default' elf-symbol-id='value_of_tn_vision_info_processes_on_device'/>
    <var-decl name='type_of_tn_vision_item_class_id' type-id='type-id-774' mangled-name='type_of_tn_vision_item_class_id' visibility='default' elf-symbol-id='type_of_tn_vision_item_class_id'/>
    <var-decl name='value_of_tn_vision_item_class_id' type-id='type-id-356' mangled-name='value_of_tn_vision_item_class_id' visibility='default' elf-symbol-id='value_of_tn_vision_item_class_id'/>
    <var-decl name='type_of_tn_vision_item_score' type-id='type-id-771' mangled-name='type_of_tn_vision_item_score' visibility='default' elf-symbol-id='type_of_tn_vision_item_score'/>
    <var-decl name='value_of_tn_vision_item_score' type-id='type-id-368' mangled-name='value_of_tn_vision_item_score' visibility='default' elf-symbol-id='value_of_tn_vision_item_score'/>
    <var-decl name='type_of_tn_vision_item_label' type-id='type-id-654' mangled-name='type_of_tn_vision_item_label' visibility='default' elf-symbol-id='type_of_tn_vision_item_label'/>
    <var-decl name='value_of_tn_vision_item_label' type-id='type-id-359' mangled-name='value_of_tn_vision_item_label' visibility='default' elf-symbol-id='value_of_tn_vision_item_label'/>
    <var-decl name='type_of_tn_vision_item_box' type-id='type-id-772' mangled-name='type_of_tn_vision_item_box' visibility='default' elf-symbol-id='type_of_tn_vision_item_box'/>
    <var-decl name='value_of_tn_vision_item_box' type-id='type-id-355' mangled-name='value_of_tn_vision_item_box' visibility='default' elf-symbol-id='value_of_tn_vision_item_box'/>
    <var-decl name='type_of_tn_vision_item_corners' type-id='type-id-773' mangled-name='type_of_tn_vision_item_corners' visibility='default' elf-symbol-id='type_of_tn_vision_item_corners'/>
    <var-decl name='value_of_tn_vision_item_corners' type-id='type-id-357' mangled-name='value_of_tn_vision_item_corners' visibility='default' elf-symbol-id='value_of_tn_vision_item_corners'/>
    <var-decl name='type_of_tn_vision_item_model_box' type-id='type-id-772' mangled-name='type_of_tn_vision_item_model_box' visibility='default' elf-symbol-id='type_of_tn_vision_item_model_box'/>
    <var-decl name='value_of_tn_vision_item_model_box' type-id='type-id-364' mangled-name='value_of_tn_vision_item_model_box' visibility='default' elf-symbol-id='value_of_tn_vision_item_model_box'/>
    <var-decl name='type_of_tn_vision_item_model_angle' type-id='type-id-771' mangled-name='type_of_tn_vision_item_model_angle' visibility='default' elf-symbol-id='type_of_tn_vision_item_model_angle'/>
    <var-decl name='value_of_tn_vision_item_model_angle' type-id='type-id-363' mangled-name='value_of_tn_vision_item_model_angle' visibility='default' elf-symbol-id='value_of_tn_vision_item_model_angle'/>
    <var-decl name='type_of_tn_vision_item_model_row' type-id='type-id-774' mangled-name='type_of_tn_vision_item_model_row' visibility='default' elf-symbol-id='type_of_tn_vision_item_model_row'/>
    <var-decl name='value_of_tn_vision_item_model_row' type-id='type-id-366' mangled-name='value_of_tn_vision_item_model_row' visibility='default' elf-symbol-id='value_of_tn_vision_item_model_row'/>
    <var-decl name='type_of_tn_vision_item_keypoints' type-id='type-id-705' mangled-name='type_of_tn_vision_item_keypoints' visibility='default' elf-symbol-id='type_of_tn_vision_item_keypoints'/>
    <var-decl name='value_of_tn_vision_item_keypoints' type-id='type-id-358' mangled-name='value_of_tn_vision_item_keypoints' visibility='default' elf-symbol-id='value_of_tn_vision_item_keypoints'/>
    <var-decl name='type_of_tn_vision_item_model_keypoints' type-id='type-id-705' mangled-name='type_of_tn_vision_item_model_keypoints' visibility='default' elf-symbol-id='type_of_tn_vision_item_model_keypoints'/>
    <var-decl name='value_of_tn_vision_item_model_keypoints' type-id='type-id-365' mangled-name='value_of_tn_vision_item_model_keypoints' visibility='default' elf-symbol-id='value_of_tn_vision_item_model_keypoints'/>
    <var-decl name='type_of_tn_vision_item_pixel_count' type-id='type-id-775' mangled-name='type_of_tn_vision_item_pixel_count' visibility='default' elf-symbol-id='type_of_tn_vision_item_pixel_count'/>
    <var-decl name='value_of_tn_vision_item_pixel_count' type-id='type-id-367' mangled-name='value_of_tn_vision_item_pixel_count' visibility='default' elf-symbol-id='value_of_tn_vision_item_pixel_count'/>
    <var-decl name='type_of_tn_vision_item_mask' type-id='type-id-769' mangled-name='type_of_tn_vision_item_mask' visibility='default' elf-symbol-id='type_of_tn_vision_item_mask'/>
    <var-decl name='value_of_tn_vision_item_mask' type-id='type-id-360' mangled-name='value_of_tn_vision_item_mask' visibility='default' elf-symbol-id='value_of_tn_vision_item_mask'/>
    <var-decl name='type_of_tn_vision_item_mask_region' type-id='type-id-849' mangled-name='type_of_tn_vision_item_mask_region' visibility='default' elf-symbol-id='type_of_tn_vision_item_mask_region'/>
    <var-decl name='value_of_tn_vision_item_mask_region' type-id='type-id-362' mangled-name='value_of_tn_vision_item_mask_region' visibility='default' elf-symbol-id='value_of_tn_vision_item_mask_region'/>
    <var-decl name='type_of_tn_vision_item_mask_grid' type-id='type-id-657' mangled-name='type_of_tn_vision_item_mask_grid' visibility='default' elf-symbol-id='type_of_tn_vision_item_mask_grid'/>
    <var-decl name='value_of_tn_vision_item_mask_grid' type-id='type-id-361' mangled-name='value_of_tn_vision_item_mask_grid' visibility='default' elf-symbol-id='value_of_tn_vision_item_mask_grid'/>
    <var-decl name='type_of_tn_vision_summary_task' type-id='type-id-870' mangled-name='type_of_tn_vision_summary_task' visibility='default' elf-symbol-id='type_of_tn_vision_summary_task'/>
    <var-decl name='value_of_tn_vision_summary_task' type-id='type-id-380' mangled-name='value_of_tn_vision_summary_task' visibility='default' elf-symbol-id='value_of_tn_vision_summary_task'/>
    <var-decl name='type_of_tn_vision_summary_frame_width' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_frame_width' visibility='default' elf-symbol-id='type_of_tn_vision_summary_frame_width'/>
    <var-decl name='value_of_tn_vision_summary_frame_width' type-id='type-id-371' mangled-name='value_of_tn_vision_summary_frame_width' visibility='default' elf-symbol-id='value_of_tn_vision_summary_frame_width'/>
    <var-decl name='type_of_tn_vision_summary_frame_height' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_frame_height' visibility='default' elf-symbol-id='type_of_tn_vision_summary_frame_height'/>
    <var-decl name='value_of_tn_vision_summary_frame_height' type-id='type-id-370' mangled-name='value_of_tn_vision_summary_frame_height' visibility='default' elf-symbol-id='value_of_tn_vision_summary_frame_height'/>
    <var-decl name='type_of_tn_vision_summary_keypoint_count' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_keypoint_count' visibility='default' elf-symbol-id='type_of_tn_vision_summary_keypoint_count'/>
    <var-decl name='value_of_tn_vision_summary_keypoint_count' type-id='type-id-377' mangled-name='value_of_tn_vision_summary_keypoint_count' visibility='default' elf-symbol-id='value_of_tn_vision_summary_keypoint_count'/>
    <var-decl name='type_of_tn_vision_summary_item_count' type-id='type-id-777' mangled-name='type_of_tn_vision_summary_item_count' visibility='default' elf-symbol-id='type_of_tn_vision_summary_item_count'/>
    <var-decl name='value_of_tn_vision_summary_item_count' type-id='type-id-376' mangled-name='value_of_tn_vision_summary_item_count' visibility='default' elf-symbol-id='value_of_tn_vision_summary_item_count'/>
    <var-decl name='type_of_tn_vision_summary_truncated' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_truncated' visibility='default' elf-symbol-id='type_of_tn_vision_summary_truncated'/>
    <var-decl name='value_of_tn_vision_summary_truncated' type-id='type-id-381' mangled-name='value_of_tn_vision_summary_truncated' visibility='default' elf-symbol-id='value_of_tn_vision_summary_truncated'/>
    <var-decl name='type_of_tn_vision_summary_grid_width' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_grid_width' visibility='default' elf-symbol-id='type_of_tn_vision_summary_grid_width'/>
    <var-decl name='value_of_tn_vision_summary_grid_width' type-id='type-id-374' mangled-name='value_of_tn_vision_summary_grid_width' visibility='default' elf-symbol-id='value_of_tn_vision_summary_grid_width'/>
    <var-decl name='type_of_tn_vision_summary_grid_height' type-id='type-id-774' mangled-name='type_of_tn_vision_summary_grid_height' visibility='default' elf-symbol-id='type_of_tn_vision_summary_grid_height'/>
    <var-decl name='value_of_tn_vision_summary_grid_height' type-id='type-id-373' mangled-name='value_of_tn_vision_summary_grid_height' visibility='default' elf-symbol-id='value_of_tn_vision_summary_grid_height'/>
    <var-decl name='type_of_tn_vision_summary_class_map' type-id='type-id-659' mangled-name='type_of_tn_vision_summary_class_map' visibility='default' elf-symbol-id='type_of_tn_vision_summary_class_map'/>
    <var-decl name='value_of_tn_vision_summary_class_map' type-id='type-id-369' mangled-name='value_of_tn_vision_summary_class_map' visibility='default' elf-symbol-id='value_of_tn_vision_summary_class_map'/>
    <var-decl name='type_of_tn_vision_summary_grid_box' type-id='type-id-772' mangled-name='type_of_tn_vision_summary_grid_box' visibility='default' elf-symbol-id='type_of_tn_vision_summary_grid_box'/>
    <var-decl name='value_of_tn_vision_summary_grid_box' type-id='type-id-372' mangled-name='value_of_tn_vision_summary_grid_box' visibility='default' elf-symbol-id='value_of_tn_vision_summary_grid_box'/>
    <var-decl name='type_of_tn_vision_summary_preprocess_ms' type-id='type-id-770' mangled-name='type_of_tn_vision_summary_preprocess_ms' visibility='default' elf-symbol-id='type_of_tn_vision_summary_preprocess_ms'/>
    <var-decl name='value_of_tn_vision_summary_preprocess_ms' type-id='type-id-379' mangled-name='value_of_tn_vision_summary_preprocess_ms' visibility='default' elf-symbol-id='value_of_tn_vision_summary_preprocess_ms'/>
    <var-decl name='type_of_tn_vision_summary_inference_ms' type-id='type-id-770' mangled-name='type_of_tn_vision_summary_inference_ms' visibility='default' elf-symbol-id='type_of_tn_vision_summary_inference_ms'/>
    <var-decl name='value_of_tn_vision_summary_inference_ms' type-id='type-id-375' mangled-name='value_of_tn_vision_summary_inference_ms' visibility='default' elf-symbol-id='value_of_tn_vision_summary_inference_ms'/>
    <var-decl name='type_of_tn_vision_summary_postprocess_ms' type-id='type-id-770' mangled-name='type_of_tn_vision_summary_postprocess_ms' visibility='default' elf-symbol-id='type_of_tn_vision_summary_postprocess_ms'/>
    <var-decl name='value_of_tn_vision_summary_postprocess_ms' type-id='type-id-378' mangled-name='value_of_tn_vision_summary_postprocess_ms' visibility='default' elf-symbol-id='value_of_tn_vision_summary_postprocess_ms'/>
    <var-decl name='type_of_tn_window_options_struct_size' type-id='type-id-1230' mangled-name='type_of_tn_window_options_struct_size' visibility='default' elf-symbol-id='type_of_tn_window_options_struct_size'/>
    <var-decl name='value_of_tn_window_options_struct_size' type-id='type-id-391' mangled-name='value_of_tn_window_options_struct_size' visibility='default' elf-symbol-id='value_of_tn_window_options_struct_size'/>
    <var-decl name='type_of_tn_window_options_rank' type-id='type-id-774' mangled-name='type_of_tn_window_options_rank' visibility='default' elf-symbol-id='type_of_tn_window_options_rank'/>
    <var-decl name='value_of_tn_window_options_rank' type-id='type-id-388' mangled-name='value_of_tn_window_options_rank' visibility='default' elf-symbol-id='value_of_tn_window_options_rank'/>
    <var-decl name='type_of_tn_window_options_size' type-id='type-id-776' mangled-name='type_of_tn_window_options_size' visibility='default' elf-symbol-id='type_of_tn_window_options_size'/>
    <var-decl name='value_of_tn_window_options_size' type-id='type-id-389' mangled-name='value_of_tn_window_options_size' visibility='default' elf-symbol-id='value_of_tn_window_options_size'/>
    <var-decl name='type_of_tn_window_options_stride' type-id='type-id-776' mangled-name='type_of_tn_window_options_stride' visibility='default' elf-symbol-id='type_of_tn_window_options_stride'/>
    <var-decl name='value_of_tn_window_options_stride' type-id='type-id-390' mangled-name='value_of_tn_window_options_stride' visibility='default' elf-symbol-id='value_of_tn_window_options_stride'/>
    <var-decl name='type_of_tn_window_options_dilation' type-id='type-id-776' mangled-name='type_of_tn_window_options_dilation' visibility='default' elf-symbol-id='type_of_tn_window_options_dilation'/>
    <var-decl name='value_of_tn_window_options_dilation' type-id='type-id-383' mangled-name='value_of_tn_window_options_dilation' visibility='default' elf-symbol-id='value_of_tn_window_options_dilation'/>
    <var-decl name='type_of_tn_window_options_pad_before' type-id='type-id-776' mangled-name='type_of_tn_window_options_pad_before' visibility='default' elf-symbol-id='type_of_tn_window_options_pad_before'/>
    <var-decl name='value_of_tn_window_options_pad_before' type-id='type-id-386' mangled-name='value_of_tn_window_options_pad_before' visibility='default' elf-symbol-id='value_of_tn_window_options_pad_before'/>
    <var-decl name='type_of_tn_window_options_pad_after' type-id='type-id-776' mangled-name='type_of_tn_window_options_pad_after' visibility='default' elf-symbol-id='type_of_tn_window_options_pad_after'/>
    <var-decl name='value_of_tn_window_options_pad_after' type-id='type-id-385' mangled-name='value_of_tn_window_options_pad_after' visibility='default' elf-symbol-id='value_of_tn_window_options_pad_after'/>
    <var-decl name='type_of_tn_window_options_padding' type-id='type-id-836' mangled-name='type_of_tn_window_options_padding' visibility='default' elf-symbol-id='type_of_tn_window_options_padding'/>
    <var-decl name='value_of_tn_window_options_padding' type-id='type-id-387' mangled-name='value_of_tn_window_options_padding' visibility='default' elf-symbol-id='value_of_tn_window_options_padding'/>
    <var-decl name='type_of_tn_window_options_groups' type-id='type-id-774' mangled-name='type_of_tn_window_options_groups' visibility='default' elf-symbol-id='type_of_tn_window_options_groups'/>
    <var-decl name='value_of_tn_window_options_groups' type-id='type-id-384' mangled-name='value_of_tn_window_options_groups' visibility='default' elf-symbol-id='value_of_tn_window_options_groups'/>
    <var-decl name='type_of_tn_window_options_counts_padding' type-id='type-id-630' mangled-name='type_of_tn_window_options_counts_padding' visibility='default' elf-symbol-id='type_of_tn_window_options_counts_padding'/>
    <var-decl name='value_of_tn_window_options_counts_padding' type-id='type-id-382' mangled-name='value_of_tn_window_options_counts_padding' visibility='default' elf-symbol-id='value_of_tn_window_options_counts_padding'/>
    <function-type size-in-bits='64' id='type-id-618'>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-620'>
      <parameter type-id='type-id-683'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-622'>
      <parameter type-id='type-id-685'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-624'>
      <parameter type-id='type-id-687'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-626'>
      <parameter type-id='type-id-691'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-628'>
      <parameter type-id='type-id-693'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-638'>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-640'>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-642'>
      <parameter type-id='type-id-749'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-864'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-644'>
      <parameter type-id='type-id-749'/>
      <parameter type-id='type-id-405'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-646'>
      <parameter type-id='type-id-749'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-650'>
      <parameter type-id='type-id-441'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-648'>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-14'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-695'>
      <parameter type-id='type-id-478'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-478'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-711'>
      <parameter type-id='type-id-565'/>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-17'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-709'>
      <parameter type-id='type-id-843'/>
      <parameter type-id='type-id-397'/>
      <return type-id='type-id-17'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-726'>
      <parameter type-id='type-id-693'/>
      <return type-id='type-id-725'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-752'>
      <parameter type-id='type-id-749'/>
      <return type-id='type-id-751'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-756'>
      <parameter type-id='type-id-761'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-755'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-764'>
      <parameter type-id='type-id-761'/>
      <return type-id='type-id-763'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-872'>
      <return type-id='type-id-405'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-898'>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-900'>
      <parameter type-id='type-id-654'/>
      <parameter type-id='type-id-654'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-902'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-632'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-904'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-654'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-906'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-685'/>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-813'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-908'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-701'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-910'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-820'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-912'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-828'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-914'>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-840'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-916'>
      <parameter type-id='type-id-663'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-918'>
      <parameter type-id='type-id-675'/>
      <parameter type-id='type-id-803'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-920'>
      <parameter type-id='type-id-677'/>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-685'/>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-681'/>
      <parameter type-id='type-id-796'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-922'>
      <parameter type-id='type-id-677'/>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-685'/>
      <parameter type-id='type-id-840'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-924'>
      <parameter type-id='type-id-677'/>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-19'/>
      <parameter type-id='type-id-770'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-926'>
      <parameter type-id='type-id-679'/>
      <parameter type-id='type-id-1290'/>
      <parameter type-id='type-id-777'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-928'>
      <parameter type-id='type-id-683'/>
      <parameter type-id='type-id-801'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-930'>
      <parameter type-id='type-id-683'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-631'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-932'>
      <parameter type-id='type-id-687'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1290'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-934'>
      <parameter type-id='type-id-691'/>
      <parameter type-id='type-id-810'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-892'>
      <parameter type-id='type-id-693'/>
      <return type-id='type-id-441'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-936'>
      <parameter type-id='type-id-693'/>
      <parameter type-id='type-id-632'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-938'>
      <parameter type-id='type-id-693'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-853'/>
      <parameter type-id='type-id-853'/>
      <parameter type-id='type-id-853'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-940'>
      <parameter type-id='type-id-693'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-856'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-942'>
      <parameter type-id='type-id-693'/>
      <parameter type-id='type-id-1280'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-944'>
      <parameter type-id='type-id-701'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-759'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-860'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-946'>
      <parameter type-id='type-id-703'/>
      <parameter type-id='type-id-707'/>
      <parameter type-id='type-id-1290'/>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-874'>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-397'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-948'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-950'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-856'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-952'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-829'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-954'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-654'/>
      <parameter type-id='type-id-654'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-956'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-833'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-958'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-856'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-960'>
      <parameter type-id='type-id-715'/>
      <parameter type-id='type-id-1277'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-962'>
      <parameter type-id='type-id-721'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-894'>
      <parameter type-id='type-id-725'/>
      <return type-id='type-id-441'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-964'>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-632'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-966'>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-968'>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-970'>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-654'/>
      <parameter type-id='type-id-654'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-972'>
      <parameter type-id='type-id-729'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-974'>
      <parameter type-id='type-id-739'/>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-851'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-876'>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-397'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-976'>
      <parameter type-id='type-id-747'/>
      <parameter type-id='type-id-1290'/>
      <parameter type-id='type-id-777'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-978'>
      <parameter type-id='type-id-749'/>
      <parameter type-id='type-id-699'/>
      <parameter type-id='type-id-838'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-980'>
      <parameter type-id='type-id-761'/>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-774'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1187'>
      <parameter type-id='type-id-587'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1183'>
      <parameter type-id='type-id-541'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1189'>
      <parameter type-id='type-id-590'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1185'>
      <parameter type-id='type-id-566'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1181'>
      <parameter type-id='type-id-513'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1195'>
      <parameter type-id='type-id-615'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1191'>
      <parameter type-id='type-id-592'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-896'>
      <parameter type-id='type-id-441'/>
      <return type-id='type-id-441'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1193'>
      <parameter type-id='type-id-446'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1179'>
      <parameter type-id='type-id-441'/>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-809'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1173'>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-828'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-982'>
      <parameter type-id='type-id-774'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-984'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-665'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-985'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-667'/>
      <parameter type-id='type-id-673'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-986'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-987'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-853'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-988'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-989'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <parameter type-id='type-id-671'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-990'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <parameter type-id='type-id-790'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-991'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-785'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-784'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-992'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-786'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-993'>
      <parameter type-id='type-id-793'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-995'>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1001'>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-598'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-997'>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-794'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-999'>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-840'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1003'>
      <parameter type-id='type-id-799'/>
      <parameter type-id='type-id-431'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1005'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1007'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1011'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-420'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1009'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-448'/>
      <parameter type-id='type-id-492'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1013'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-679'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1015'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1017'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-857'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1019'>
      <parameter type-id='type-id-802'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-741'/>
      <parameter type-id='type-id-741'/>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1021'>
      <parameter type-id='type-id-804'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1023'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1025'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-630'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1027'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-632'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1029'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1031'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1033'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1035'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1037'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-853'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1039'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1041'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-701'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-819'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1043'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-777'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1045'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1047'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1049'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1051'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1053'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-822'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1061'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-567'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-1290'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1055'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-816'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1057'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1059'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-855'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1063'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-855'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1065'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1067'>
      <parameter type-id='type-id-812'/>
      <parameter type-id='type-id-701'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1069'>
      <parameter type-id='type-id-812'/>
      <parameter type-id='type-id-759'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-860'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1071'>
      <parameter type-id='type-id-812'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1073'>
      <parameter type-id='type-id-812'/>
      <parameter type-id='type-id-805'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1075'>
      <parameter type-id='type-id-814'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1077'>
      <parameter type-id='type-id-815'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1079'>
      <parameter type-id='type-id-815'/>
      <parameter type-id='type-id-815'/>
      <parameter type-id='type-id-771'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1081'>
      <parameter type-id='type-id-815'/>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1083'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-465'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-465'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-827'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1085'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-465'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-827'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1087'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1089'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-465'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-405'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1091'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1093'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1095'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-465'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1097'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1099'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1101'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1103'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1105'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1107'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1109'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1111'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-767'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1113'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-405'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1115'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1117'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-558'/>
      <parameter type-id='type-id-594'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1123'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-546'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1129'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-577'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1119'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-397'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1125'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-557'/>
      <parameter type-id='type-id-405'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1121'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-397'/>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1127'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-558'/>
      <parameter type-id='type-id-577'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1131'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-661'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1133'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-767'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1141'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-448'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1135'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-405'/>
      <parameter type-id='type-id-1'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1139'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-510'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1137'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-397'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-392'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1143'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-593'/>
      <parameter type-id='type-id-401'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1145'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-401'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1147'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-701'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1149'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-719'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1151'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-745'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1153'>
      <parameter type-id='type-id-827'/>
      <parameter type-id='type-id-828'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1155'>
      <parameter type-id='type-id-850'/>
      <parameter type-id='type-id-725'/>
      <parameter type-id='type-id-813'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1157'>
      <parameter type-id='type-id-850'/>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1159'>
      <parameter type-id='type-id-449'/>
      <parameter type-id='type-id-815'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1161'>
      <parameter type-id='type-id-857'/>
      <parameter type-id='type-id-747'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1163'>
      <parameter type-id='type-id-859'/>
      <parameter type-id='type-id-699'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-867'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1165'>
      <parameter type-id='type-id-859'/>
      <parameter type-id='type-id-699'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1167'>
      <parameter type-id='type-id-859'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-819'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1169'>
      <parameter type-id='type-id-859'/>
      <parameter type-id='type-id-1289'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-699'/>
      <parameter type-id='type-id-865'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1171'>
      <parameter type-id='type-id-868'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1177'>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-551'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-800'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1175'>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-832'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1197'>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1198'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1200'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1201'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1202'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-423'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1203'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-689'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1204'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-723'/>
      <parameter type-id='type-id-1290'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1206'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-731'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1208'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-737'/>
      <parameter type-id='type-id-630'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1209'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-745'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1225'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-446'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1223'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-448'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-448'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1210'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-843'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1212'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-828'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1214'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-796'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1216'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-819'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-630'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1217'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-840'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1219'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-858'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1221'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-1290'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1226'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1228'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1229'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-419'/>
      <parameter type-id='type-id-777'/>
      <return type-id='type-id-446'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-807'>
      <parameter type-id='type-id-693'/>
      <return type-id='type-id-480'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-878'>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-880'>
      <parameter type-id='type-id-683'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-882'>
      <parameter type-id='type-id-693'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-884'>
      <parameter type-id='type-id-715'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-886'>
      <parameter type-id='type-id-725'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-888'>
      <parameter type-id='type-id-747'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-890'>
      <parameter type-id='type-id-448'/>
      <return type-id='type-id-419'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1233'>
      <parameter type-id='type-id-631'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1235'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-783'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1236'>
      <parameter type-id='type-id-782'/>
      <parameter type-id='type-id-785'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1237'>
      <parameter type-id='type-id-793'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1239'>
      <parameter type-id='type-id-795'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1241'>
      <parameter type-id='type-id-799'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1243'>
      <parameter type-id='type-id-802'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1245'>
      <parameter type-id='type-id-804'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1247'>
      <parameter type-id='type-id-804'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1249'>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1251'>
      <parameter type-id='type-id-480'/>
      <parameter type-id='type-id-567'/>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1253'>
      <parameter type-id='type-id-812'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1255'>
      <parameter type-id='type-id-815'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1257'>
      <parameter type-id='type-id-819'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1259'>
      <parameter type-id='type-id-821'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1261'>
      <parameter type-id='type-id-827'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1263'>
      <parameter type-id='type-id-839'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1265'>
      <parameter type-id='type-id-850'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1267'>
      <parameter type-id='type-id-449'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1269'>
      <parameter type-id='type-id-857'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1271'>
      <parameter type-id='type-id-859'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1273'>
      <parameter type-id='type-id-865'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1275'>
      <parameter type-id='type-id-418'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1276'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1278'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-741'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-524'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-392'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1279'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-701'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1281'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-598'/>
      <parameter type-id='type-id-14'/>
      <return type-id='type-id-1282'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1283'>
      <parameter type-id='type-id-725'/>
      <return type-id='type-id-418'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1285'>
      <parameter type-id='type-id-743'/>
      <return type-id='type-id-418'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-1287'>
      <parameter type-id='type-id-418'/>
      <parameter type-id='type-id-14'/>
      <parameter type-id='type-id-419'/>
      <return type-id='type-id-418'/>
    </function-type>
  </abi-instr>
</abi-corpus>
