// target: mlir-opt:transform-interpreter{entry-point=misfold.vectorize}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x7xi16>
// input: dense<0> : tensor<16x1x7xi16>
// input: dense<0> : tensor<16x1x7xi16>
// why: A depthwise convolution with a dynamic batch is vectorised with the mark for a dynamic size as a length.
module {
  func.func @main(%arg0: tensor<1x7xi16>, %arg1: tensor<?x1x7xi16>, %arg2: tensor<16x1x7xi16>) -> tensor<?x1x7xi16> {
    %0 = linalg.depthwise_conv_1d_nwc_wc ins(%arg2, %arg0 : tensor<16x1x7xi16>, tensor<1x7xi16>) outs(%arg1 : tensor<?x1x7xi16>) -> tensor<?x1x7xi16>
    return %0 : tensor<?x1x7xi16>
  }
}
