// A batch of any size is flattened, and numbered from 0.
// input: dense<[[10, 20], [30, 40], [50, 60]]> : tensor<3x2xi32>
// expect: dense<[10, 21, 32, 43, 54, 65]> : tensor<6xi32>
func.func @main(%x: tensor<?x2xi32>) -> tensor<?xi32> {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x2xi32>) -> tensor<i32>
  %count = stablehlo.multiply %rows, %two : tensor<i32>
  %shape = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %flat = stablehlo.dynamic_reshape %x, %shape : (tensor<?x2xi32>, tensor<1xi32>) -> tensor<?xi32>
  %numbers = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  %r = stablehlo.add %flat, %numbers : tensor<?xi32>
  return %r : tensor<?xi32>
}
