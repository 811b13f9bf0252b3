// target: mlir-opt:remove-dead-values
// versions: reproduces on LLVM 19.1.7; not on LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// why: The value that a tensor.generate yields is removed as dead.
// report: https://github.com/llvm/llvm-project/pull/140793
module {
  func.func @main() -> tensor<1xi32> {
    %0 = tensor.generate {
    ^bb0(%arg0: index):
      %1 = arith.constant 0 : i32
      tensor.yield %1 : i32
    } : tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
