// A sum by TensorFlow's kernel, read as the index of a branch would be.
// input: 3 : i32
// expect: 10 : i32
func.func @main(%x: i32) -> i32 {
  %two = tfrt_fallback_async.const_dense_tensor dense<2> : tensor<i32>
  %five = tfrt_fallback_async.const_dense_tensor dense<5> : tensor<i32>
  %sum = tfrt_fallback_async.executeop key(0) cost(1) device("/device:CPU:0") "tf.AddV2"(%two, %five) {T = i32} : 1
  %handle = tfrt_fallback_async.fallback_tensor_to_corert_tensorhandle %sum {device = "/device:CPU:0"} : (!tfrt_fallback.tf_tensor) -> (!corert.tensorhandle)
  %index = corert.tensorhandle_to_int32 %handle
  %r = tfrt.add.i32 %index, %x
  return %r : i32
}
