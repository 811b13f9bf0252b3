// target: litert
// options: builtin
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<2x4x1x3xf32>
// input: dense<1.0> : tensor<3x2x3x3xf32>
// input: dense<1.0> : tensor<3xf32>
// input: dense<[1, 1, 10, 9]> : tensor<4xi32>
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<[1, 1, 10, 9]> : tensor<4xi32>
// expect: dense<[[[[3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0], [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 6.0], [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0]]]]> : tensor<1x1x10x9xf32>
// observed: dense<0.0> : tensor<1x1x10x9xf32>
// why: A mul works in place on a buffer that a reshape shares with a value that is read later.
module {
  func.func @main(%arg0: tensor<2x4x1x3xf32>, %arg1: tensor<3x2x3x3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<4xi32>, %arg4: tensor<1x1x1x1xf32>, %arg5: tensor<4xi32>) -> tensor<1x1x10x9xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<[2, 5, 3, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
    %1 = "tfl.no_value"() {value} : () -> none
    %2 = "tfl.transpose_conv"(%0, %arg1, %arg0, %1) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<4xi32>, tensor<3x2x3x3xf32>, tensor<2x4x1x3xf32>, none) -> tensor<2x5x3x3xf32>
    %3 = tfl.mul(%2, %arg2) <{fused_activation_function = "NONE"}> : (tensor<2x5x3x3xf32>, tensor<3xf32>) -> tensor<2x5x3x3xf32>
    %4 = "tfl.reshape"(%3, %arg3) : (tensor<2x5x3x3xf32>, tensor<4xi32>) -> tensor<1x1x10x9xf32>
    %5 = tfl.mul(%4, %arg4) <{fused_activation_function = "NONE"}> : (tensor<1x1x10x9xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x10x9xf32>
    %6 = "tfl.reshape"(%3, %arg5) : (tensor<2x5x3x3xf32>, tensor<4xi32>) -> tensor<1x1x10x9xf32>
    return %6 : tensor<1x1x10x9xf32>
  }
}
