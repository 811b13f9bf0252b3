// input: dense<27> : tensor<i32>
// expect: dense<111> : tensor<i32>
// sharpness: 1
func.func @main(%n: tensor<i32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %r:2 = stablehlo.while(%x = %n, %steps = %zero) : tensor<i32>, tensor<i32>
  cond {
    %go = stablehlo.compare NE, %x, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %odd = stablehlo.and %x, %one : tensor<i32>
    %next = "stablehlo.case"(%odd) ({
      %half = stablehlo.shift_right_logical %x, %one : tensor<i32>
      stablehlo.return %half : tensor<i32>
    }, {
      %twice = stablehlo.add %x, %x : tensor<i32>
      %thrice = stablehlo.add %twice, %x : tensor<i32>
      %up = stablehlo.add %thrice, %one : tensor<i32>
      stablehlo.return %up : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    %more = stablehlo.add %steps, %one : tensor<i32>
    stablehlo.return %next, %more : tensor<i32>, tensor<i32>
  }
  return %r#1 : tensor<i32>
}
