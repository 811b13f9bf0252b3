// target: mlir-opt:one-shot-bufferize{ bufferize-function-boundaries}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: 0 : index
// input: 1 : index
// input: 0 : index
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// input: 1 : index
// input: false
// input: false
// input: 14 : index
// input: 1 : index
// input: false
// why: An insert into a tensor from outside an scf.parallel is done in place, so that iterations race.
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index, %arg3: index, %arg4: tensor<1x1xi32>, %arg5: index, %arg6: index, %arg7: index, %arg8: i1, %arg9: i1, %arg10: index, %arg11: index, %arg12: i1) {
    %0 = scf.parallel (%arg13, %arg14) = (%arg1, %arg3) to (%arg7, %arg10) step (%arg2, %arg11) init (%arg8) -> (i1) {
      %1 = tensor.insert %arg0 into %arg4[%arg5, %arg6] : tensor<1x1xi32>
      scf.reduce(%arg12 : i1) {
      ^bb0(%arg15: i1, %arg16: i1):
        scf.reduce.return %arg9 : i1
      }
    }
    return
  }
}
