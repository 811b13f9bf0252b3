// Horner's rule, by a loop whose body is a function.
// input: dense<[2, 0, -3, 1]> : tensor<4xi32>
// input: 3 : i32
// expect: 46 : i32
func.func @main(%coefficients: tensor<4xi32>, %x: i32) -> i32 {
  %first = arith.constant 0 : index
  %end = arith.constant 4 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %r = scf.for %i = %first to %end step %step iter_args(%value = %zero) -> i32 {
    %coefficient = tensor.extract %coefficients[%i] : tensor<4xi32>
    %next = func.call @multiply_add(%value, %x, %coefficient) : (i32, i32, i32) -> i32
    scf.yield %next : i32
  }
  return %r : i32
}
func.func private @multiply_add(%a: i32, %b: i32, %c: i32) -> i32 {
  %product = arith.muli %a, %b : i32
  %sum = arith.addi %product, %c : i32
  return %sum : i32
}
