// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1; not on jaxlib 0.12.2
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<[[1, 2, 3]]> : tensor<1x3xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[1, 1, 2]> : tensor<3xi32>
// observed: dense<1> : tensor<3xi32>
// why: An update that is fused with a slice of its own operand overwrites what it has yet to read.
// report: https://github.com/openxla/xla/issues/49176
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<1x3xi32>, %arg3: tensor<i32>) -> tensor<3xi32> {
    %0 = stablehlo.reduce(%arg2 init: %arg3) applies stablehlo.add across dimensions = [0] : (tensor<1x3xi32>, tensor<i32>) -> tensor<3xi32>
    %2 = stablehlo.dynamic_slice %0, %arg0, sizes = [2] : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
    %3 = stablehlo.dynamic_update_slice %0, %2, %arg1 : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
    return %3 : tensor<3xi32>
  }
}
