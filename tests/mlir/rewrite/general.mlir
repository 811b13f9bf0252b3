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

// -----

// The island is dead only because it uses a dead value, which its result does not need.
// pipeline: canonicalize
// input: dense<false> : tensor<i1>
// input: dense<3> : tensor<i32>
// expect: dense<3> : tensor<i32>
func.func @main(%c: tensor<i1>, %x: tensor<i32>) -> tensor<i32> {
  %0 = tf_executor.graph {
    %no, %yes, %control = tf_executor.Switch %x, %c : tensor<i32>
    %other, %done = tf_executor.island {
      %true = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
      %picked = "tf.SelectV2"(%true, %x, %yes) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
      tf_executor.yield %picked : tensor<i32>
    }
    %merged, %index, %merging = tf_executor.Merge %no, %other : tensor<i32>
    tf_executor.fetch %merged : tensor<i32>
  }
  return %0 : tensor<i32>
}
