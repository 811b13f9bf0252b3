// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15], [16, 17, 18, 19, 20], [21, 22, 23, 24, 25]]> : tensor<5x5xi32>
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<[-1, 1, 5, 5]> : tensor<4xi32>
// input: dense<[-1, 5, 1]> : tensor<3xi32>
// input: dense<1> : tensor<1x5x5xi32>
// expect: dense<[[[[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0, 13.0, 14.0, 15.0], [16.0, 17.0, 18.0, 19.0, 20.0], [21.0, 22.0, 23.0, 24.0, 25.0]]]]> : tensor<1x1x5x5xf32>
// expect: dense<1> : tensor<1x5x5xi32>
// observed: dense<1.0> : tensor<1x1x5x5xf32>
// observed: dense<1> : tensor<1x5x5xi32>
// why: An add works in place on a buffer that a reshape shares with a value that is read later.
module {
  func.func @main(%arg0: tensor<5x5xi32>, %arg1: tensor<1x1x1xi32>, %arg2: tensor<4xi32>, %arg3: tensor<3xi32>, %arg4: tensor<1x5x5xi32>) -> (tensor<1x1x5x5xf32>, tensor<1x5x5xi32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<[5, -1, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
    %1 = "tfl.reshape"(%arg0, %0) : (tensor<5x5xi32>, tensor<3xi32>) -> tensor<5x5x1xi32>
    %2 = "tfl.reshape"(%1, %arg2) : (tensor<5x5x1xi32>, tensor<4xi32>) -> tensor<1x1x5x5xi32>
    %3 = "tfl.reshape"(%2, %arg3) : (tensor<1x1x5x5xi32>, tensor<3xi32>) -> tensor<5x5x1xi32>
    %4 = tfl.add(%arg1, %3) <{fused_activation_function = "RELU_N1_TO_1"}> : (tensor<1x1x1xi32>, tensor<5x5x1xi32>) -> tensor<5x5x1xi32>
    %5 = "tfl.cast"(%2) : (tensor<1x1x5x5xi32>) -> tensor<1x1x5x5xf32>
    return %5, %arg4 : tensor<1x1x5x5xf32>, tensor<1x5x5xi32>
  }
}
