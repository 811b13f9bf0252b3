// target: mlir-opt:func.func(tosa-reduce-transposes)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// why: A transpose is moved onto the zero points of a negate too.
module {
  func.func @main() -> tensor<1x1xi32> {
    %0 = "tosa.const"() {values = dense<0> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
    %1 = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
    %2 = "tosa.negate"(%0, %1, %1) : (tensor<1x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1xi32>
    %3 = "tosa.transpose"(%2) {perms = array<i32: 1, 0>} : (tensor<1x1xi32>) -> tensor<1x1xi32>
    return %3 : tensor<1x1xi32>
  }
}
