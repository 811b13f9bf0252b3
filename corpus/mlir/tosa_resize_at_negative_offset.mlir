// target: mlir-opt:func.func(tosa-to-linalg)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<[[[[1]], [[2]]]]> : tensor<1x2x1x1xi8>
// expect: dense<9> : tensor<1x1x1x1xi32>
// observed: dense<3> : tensor<1x1x1x1xi32>
// why: Bilinear resizing of integers at a position before the first pixel mixes in the second.
module {
  func.func @main(%arg0: tensor<1x2x1x1xi8>) -> tensor<1x1x1x1xi32> {
    %0 = "tosa.const_shape"() {values = dense<3> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = "tosa.const_shape"() {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = "tosa.const_shape"() {values = dense<[-5, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = "tosa.resize"(%arg0, %0, %1, %2) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<1x2x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi32>
    return %3 : tensor<1x1x1x1xi32>
  }
}
