// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8
// verdict: miscompile
// input: dense<[[0, 0, 0, -32768]]> : tensor<1x4xi16>
// expect: dense<[[0, 0, 0, -32767]]> : tensor<1x4xi16>
// observed: dense<[[0, 0, 0, -32768]]> : tensor<1x4xi16>
// why: Two negations cancel, although the first saturates.
module {
  func.func @main(%arg0: tensor<1x4xi16>) -> tensor<1x4xi16> {
    %0 = "tosa.const"() {values = dense<0> : tensor<1xi16>} : () -> tensor<1xi16>
    %1 = "tosa.negate"(%arg0, %0, %0) : (tensor<1x4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x4xi16>
    %2 = "tosa.negate"(%1, %0, %0) : (tensor<1x4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x4xi16>
    return %2 : tensor<1x4xi16>
  }
}
