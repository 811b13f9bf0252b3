// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// why: A cast is folded into a loop, although the carried tensor changes its shape.
// like: https://github.com/llvm/llvm-project/pull/110230
// origin: Found by `diff` on MLIR's own tests, and written out as a closed case.
// input: dense<[1, 2]> : tensor<2xi32>
// input: 1 : index
func.func @main(%arg0: tensor<2xi32>, %arg1: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %arg0 : tensor<2xi32> to tensor<?xi32>
  %1 = scf.for %i = %c0 to %arg1 step %c1 iter_args(%t = %0) -> (tensor<?xi32>) {
    %e = tensor.empty(%arg1) : tensor<?xi32>
    scf.yield %e : tensor<?xi32>
  }
  %2 = tensor.dim %1, %c0 : tensor<?xi32>
  return %2 : index
}
