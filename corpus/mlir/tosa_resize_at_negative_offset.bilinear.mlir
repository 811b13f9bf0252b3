// target: mlir-opt:func.func(tosa-to-linalg)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<[[[[1], [2], [3], [4]], [[5], [6], [7], [8]]]]> : tensor<1x2x4x1xi32>
// expect: dense<[[[[24], [36], [48], [60]], [[24], [36], [48], [60]], [[56], [68], [80], [92]]]]> : tensor<1x3x4x1xi64>
// observed: dense<[[[[-8], [4], [16], [28]], [[24], [36], [48], [60]], [[56], [68], [80], [92]]]]> : tensor<1x3x4x1xi64>
// why: Bilinear resizing of integers at a position before the first pixel mixes in the second.
module {
  func.func @main(%arg0: tensor<1x2x4x1xi32>) -> tensor<1x3x4x1xi64> {
    %0 = "tosa.const_shape"() {values = dense<[4, 2, 4, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = "tosa.const_shape"() {values = dense<[-2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = "tosa.const_shape"() {values = dense<[-2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = "tosa.resize"(%arg0, %0, %1, %2) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<1x2x4x1xi32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x4x1xi64>
    return %3 : tensor<1x3x4x1xi64>
  }
}
