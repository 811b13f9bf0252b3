// target: mlir-opt:one-shot-bufferize{ bufferize-function-boundaries}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0 : i32
// input: 4 : index
// input: 1 : index
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<f32>
// input: 0 : i32
// input: 0 : index
// input: 0 : index
// expect: 0 : i32
// why: An insert into a tensor from outside an scf.parallel is done in place, so that iterations race.
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index, %arg3: tensor<1xf32>, %arg4: tensor<f32>, %arg5: i32, %arg6: index, %arg7: index) -> i32 {
    %0 = scf.parallel (%arg8) = (%arg6) to (%arg1) step (%arg2) init (%arg0) -> (i32) {
      %1 = tensor.insert_slice %arg4 into %arg3[0] [1] [1] : tensor<f32> into tensor<1xf32>
      %2 = tensor.extract %1[%arg7] : tensor<1xf32>
      %3 = arith.fptosi %2 : f32 to i32
      scf.reduce(%3 : i32) {
      ^bb0(%arg9: i32, %arg10: i32):
        scf.reduce.return %arg5 : i32
      }
    }
    return %0 : i32
  }
}
