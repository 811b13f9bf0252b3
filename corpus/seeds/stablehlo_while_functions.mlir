// Repeated squaring, by a loop whose condition and body are functions.
// input: dense<[2.0, -0.5]> : tensor<2xf32>
// input: dense<3> : tensor<ui8>
// expect: dense<[256.0, 0.00390625]> : tensor<2xf32>
func.func @main(%x: tensor<2xf32>, %n: tensor<ui8>) -> tensor<2xf32> {
  %r:2 = stablehlo.while(%left = %n, %power = %x) : tensor<ui8>, tensor<2xf32>
  cond {
    %more = func.call @condition(%left) : (tensor<ui8>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next:2 = func.call @body(%left, %power) : (tensor<ui8>, tensor<2xf32>) -> (tensor<ui8>, tensor<2xf32>)
    stablehlo.return %next#0, %next#1 : tensor<ui8>, tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}
func.func private @condition(%left: tensor<ui8>) -> tensor<i1> {
  %zero = stablehlo.constant dense<0> : tensor<ui8>
  %more = stablehlo.compare GT, %left, %zero : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
  return %more : tensor<i1>
}
func.func private @body(%left: tensor<ui8>, %power: tensor<2xf32>) -> (tensor<ui8>, tensor<2xf32>) {
  %one = stablehlo.constant dense<1> : tensor<ui8>
  %fewer = stablehlo.subtract %left, %one : tensor<ui8>
  %square = stablehlo.multiply %power, %power : tensor<2xf32>
  return %fewer, %square : tensor<ui8>, tensor<2xf32>
}
