// target: mlir-opt:func.func(tosa-reduce-transposes)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// flaky: yes
// why: The transpose of a constant of i1 leaves an attribute that cannot be printed.
module {
  func.func @main() -> tensor<2x1xi1> {
    %0 = "tosa.const"() {values = dense<[[true, false]]> : tensor<1x2xi1>} : () -> tensor<1x2xi1>
    %1 = "tosa.transpose"(%0) {perms = array<i32: 1, 0>} : (tensor<1x2xi1>) -> tensor<2x1xi1>
    return %1 : tensor<2x1xi1>
  }
}
