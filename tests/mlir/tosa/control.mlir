// As LLVM 22 prints it, with operands.
// input: dense<false> : tensor<i1>
// input: dense<[3, -4]> : tensor<2xi32>
// expect: dense<[3, 4]> : tensor<2xi32>
func.func @main(%c: tensor<i1>, %x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%a: tensor<2xi32>):
    tosa.yield %a : tensor<2xi32>
  } else {
  ^bb0(%a: tensor<2xi32>):
    %b = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %b : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

// -----

// As LLVM 19 prints it. A constant keeps the spelling that it came in.
// input: dense<true> : tensor<i1>
// input: dense<3> : tensor<i32>
// expect: dense<7> : tensor<i32>
// has: {value = dense<7>
func.func @main(%c: tensor<i1>, %x: tensor<i32>) -> tensor<i32> {
  %r = tosa.cond_if %c -> (tensor<i32>) {
    %k = "tosa.const"() <{value = dense<7> : tensor<i32>}> : () -> tensor<i32>
    tosa.yield %k : tensor<i32>
  } else {
    tosa.yield %x : tensor<i32>
  }
  return %r : tensor<i32>
}

// -----

// input: dense<3> : tensor<i32>
// expect: dense<24> : tensor<i32>
// has: {values = dense<20>
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %r = tosa.while_loop (%a = %x) : (tensor<i32>) -> tensor<i32> {
    %k = "tosa.const"() <{values = dense<20> : tensor<i32>}> : () -> tensor<i32>
    %c = tosa.greater %k, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<i32>):
    %b = tosa.add %a, %a : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %b : tensor<i32>
  }
  return %r : tensor<i32>
}
