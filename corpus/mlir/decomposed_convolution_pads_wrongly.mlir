// target: mlir-opt:func.func(tosa-optional-decompositions)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<1xui32>
// why: The decomposition makes a tosa.pad whose value has another type than its input.
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1xui32>) -> tensor<1x1x2x1xui32> {
    %0 = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
    %1 = "tosa.depthwise_conv2d"(%arg0, %arg1, %arg2, %0, %0) {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, tensor<1xui32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1x2x1xui32>
    return %1 : tensor<1x1x2x1xui32>
  }
}
