// A leaky ReLU by a mask, and a choice of whole tensors by one flag.
// input: dense<[-4.0, 0.0, 2.5, -0.5]> : tensor<4xf32>
// input: dense<false> : tensor<i1>
// expect: dense<[-1.0, 0.0, 2.5, -0.125]> : tensor<4xf32>
func.func @main(%x: tensor<4xf32>, %bypass: tensor<i1>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<4xf32>
  %slope = stablehlo.constant dense<0.25> : tensor<4xf32>
  %negative = stablehlo.compare LT, %x, %zero : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %leaked = stablehlo.multiply %x, %slope : tensor<4xf32>
  %relu = stablehlo.select %negative, %leaked, %x : tensor<4xi1>, tensor<4xf32>
  %r = stablehlo.select %bypass, %x, %relu : tensor<i1>, tensor<4xf32>
  return %r : tensor<4xf32>
}
