// target: mlir-opt:convert-scf-to-cf
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// input: 0 : index
// why: A loop is lowered to blocks inside a region that may have only one.
// report: https://github.com/llvm/llvm-project/pull/65305
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: index, %arg3: index) -> tensor<1x1xi32> {
    %0 = tensor.pad %arg0 low[0, 0] high[0, 0] {
    ^bb0(%arg4: index, %arg5: index):
      %1 = scf.for %arg6 = %arg2 to %arg3 step %arg1 iter_args(%arg7 = %arg5) -> (index) {
        scf.yield %arg7 : index
      }
      %2 = arith.index_cast %1 : index to i32
      tensor.yield %2 : i32
    } : tensor<1x1xi32> to tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
