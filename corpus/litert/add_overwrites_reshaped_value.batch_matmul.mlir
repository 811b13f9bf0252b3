// target: litert
// options: builtin
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<5x5x2x1xf32>
// input: dense<0.0> : tensor<5x2x5xf32>
// input: dense<0.0> : tensor<5x5x1x2xf32>
// input: dense<-1> : tensor<1xi32>
// input: dense<1.0> : tensor<50xf32>
// expect: dense<0.0> : tensor<5x5x1x1xf32>
// observed: dense<2.0> : tensor<5x5x1x1xf32>
// why: An add works in place on a buffer that a reshape shares with a value that is read later.
module {
  func.func @main(%arg0: tensor<5x5x2x1xf32>, %arg1: tensor<5x2x5xf32>, %arg2: tensor<5x5x1x2xf32>, %arg3: tensor<1xi32>, %arg4: tensor<50xf32>) -> tensor<5x5x1x1xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<[5, 5, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
    %1 = "tfl.reshape"(%arg1, %0) : (tensor<5x2x5xf32>, tensor<4xi32>) -> tensor<5x5x1x2xf32>
    %2 = tfl.mul %1, %arg2 {fused_activation_function = "NONE"} : tensor<5x5x1x2xf32>
    %3 = "tfl.reshape"(%2, %arg3) : (tensor<5x5x1x2xf32>, tensor<1xi32>) -> tensor<50xf32>
    %4 = tfl.add %3, %arg4 {fused_activation_function = "NONE"} : tensor<50xf32>
    %5 = "tfl.batch_matmul"(%2, %arg0) <{adj_x = false, adj_y = false}> : (tensor<5x5x1x2xf32>, tensor<5x5x2x1xf32>) -> tensor<5x5x1x1xf32>
    return %5 : tensor<5x5x1x1xf32>
  }
}
