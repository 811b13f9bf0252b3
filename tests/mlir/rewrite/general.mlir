// pipeline: inline,fold,cse,dce
// has: dense<6>
// lacks: call
// lacks: multiply
// input: dense<1> : tensor<i32>
// expect: dense<14> : tensor<i32>
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %six = call @triple(%two) : (tensor<i32>) -> tensor<i32>
  %a = stablehlo.add %x, %six : tensor<i32>
  %b = stablehlo.add %six, %x : tensor<i32>
  %r = stablehlo.add %a, %b : tensor<i32>
  return %r : tensor<i32>
}
func.func private @triple(%x: tensor<i32>) -> tensor<i32> {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %r = stablehlo.multiply %x, %three : tensor<i32>
  return %r : tensor<i32>
}

// -----

// pipeline: builtin.module(func.func(cse))
// has: stablehlo.subtract %0, %0
func.func @main(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
  %a = stablehlo.add %x, %y : tensor<i32>
  %b = stablehlo.add %y, %x : tensor<i32>
  %r = stablehlo.subtract %a, %b : tensor<i32>
  return %r : tensor<i32>
}

// -----

// Folding declines what is not defined.
// pipeline: fold
// has: stablehlo.divide
func.func @main() -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r = stablehlo.divide %zero, %zero : tensor<i32>
  return %r : tensor<i32>
}

// -----

// Recursion is left alone.
// pipeline: inline
// has: call @again
func.func @main() {
  call @again() : () -> ()
  return
}
func.func private @again() {
  call @again() : () -> ()
  return
}
