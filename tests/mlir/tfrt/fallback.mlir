// Two reads need no chain between them, and the write after them needs both.
// expect: dense<[1, 1, 2]> : tensor<3xi32>
func.func @main() -> !tfrt_fallback.tf_tensor {
  %start = tfrt.new.chain
  %one = tfrt_fallback_async.const_dense_tensor dense<1> : tensor<i32>
  %v = tfrt_fallback_async.executeop key(0) cost(1) device("cpu") "tf.VarHandleOp"() {dtype = i32, shape = #corert.shape<>, shared_name = "v"} : 1
  %set = tfrt_fallback_async.executeop.seq(%start) key(1) cost(1) device("cpu") "tf.AssignVariableOp"(%v, %one)
  %first, %a = tfrt_fallback_async.executeop.seq(%set) key(2) cost(1) device("cpu") "tf.ReadVariableOp"(%v) {dtype = i32} : 1
  %second, %b = tfrt_fallback_async.executeop.seq(%set) key(3) cost(1) device("cpu") "tf.ReadVariableOp"(%v) {dtype = i32} : 1
  %both = tfrt.merge.chains %first, %second : !tfrt.chain, !tfrt.chain
  %added = tfrt_fallback_async.executeop.seq(%both) key(4) cost(1) device("cpu") "tf.AssignAddVariableOp"(%v, %one)
  %third, %c = tfrt_fallback_async.executeop.seq(%added) key(5) cost(1) device("cpu") "tf.ReadVariableOp"(%v) {dtype = i32} : 1
  %r = tfrt_fallback_async.executeop key(6) cost(1) device("cpu") "tf.Pack"(%a, %b, %c) {N = 3 : i64, T = i32} : 1
  tfrt.return %r : !tfrt_fallback.tf_tensor
}

// -----

// The write may come before the first read, although the text has it after.
// error: has no chain after line 26, which reads the same resource
func.func @main() -> !tfrt_fallback.tf_tensor {
  %start = tfrt.new.chain
  %one = tfrt_fallback_async.const_dense_tensor dense<1> : tensor<i32>
  %v = tfrt_fallback_async.executeop key(0) cost(1) device("cpu") "tf.VarHandleOp"() {shared_name = "v"} : 1
  %set = tfrt_fallback_async.executeop.seq(%start) key(1) cost(1) device("cpu") "tf.AssignVariableOp"(%v, %one)
  %first, %a = tfrt_fallback_async.executeop.seq(%set) key(2) cost(1) device("cpu") "tf.ReadVariableOp"(%v) {dtype = i32} : 1
  %second, %b = tfrt_fallback_async.executeop.seq(%set) key(3) cost(1) device("cpu") "tf.ReadVariableOp"(%v) {dtype = i32} : 1
  %added = tfrt_fallback_async.executeop.seq(%second) key(4) cost(1) device("cpu") "tf.AssignAddVariableOp"(%v, %one)
  tfrt.return %a : !tfrt_fallback.tf_tensor
}

// -----

// expect: dense<["ab", "cb"]> : tensor<2x!tf_type.string>
func.func @main() -> !tfrt_fallback.tf_tensor {
  %x = tfrt_fallback_async.const_string_tensor {shape = [2], value = ["a", "c"]}
  %y = tfrt_fallback_async.const_string_tensor {shape = [2], value = ["b"]}
  %r = tfrt_fallback_async.executeop key(0) cost(1) device("cpu") "tf.Add"(%x, %y) {T = !corert.string} : 1
  tfrt.return %r : !tfrt_fallback.tf_tensor
}

// -----

// error: has 2 results, but 'tf.Neg' gives 1
func.func @main() -> !tfrt_fallback.tf_tensor {
  %x = tfrt_fallback_async.const_dense_tensor dense<1> : tensor<i32>
  %r:2 = tfrt_fallback_async.executeop key(0) cost(1) device("cpu") "tf.Neg"(%x) : 2
  tfrt.return %r#1 : !tfrt_fallback.tf_tensor
}
