// target: mlir-opt:convert-elementwise-to-linalg,one-shot-bufferize{allow-return-allocs-from-loops}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// input: dense<0.0> : tensor<f32>
// input: 0 : i32
// input: 1 : i32
// expect: dense<2.0> : tensor<f32>
// observed: dense<3.0> : tensor<f32>
// why: A sum in an scf.while is done in place on an argument that a later trip passes again.
module {
  func.func @main(%arg0: i32, %arg1: tensor<f32>, %arg2: i32, %arg3: i32) -> tensor<f32> {
    %0:2 = scf.while (%arg4 = %arg2, %arg5 = %arg1) : (i32, tensor<f32>) -> (tensor<f32>, i32) {
      %1 = index.casts %arg4 : i32 to index
      %2 = arith.index_castui %1 : index to i32
      %3 = arith.uitofp %2 : i32 to f32
      %4 = tensor.splat %3 : tensor<f32>
      %5 = arith.addf %arg5, %4 : tensor<f32>
      %6 = arith.cmpi sle, %arg4, %arg3 : i32
      scf.condition(%6) %5, %arg4 : tensor<f32>, i32
    } do {
    ^bb0(%arg4: tensor<f32>, %arg5: i32):
      %7 = arith.addi %arg5, %arg0 : i32
      scf.yield %7, %arg1 : i32, tensor<f32>
    }
    return %0#0 : tensor<f32>
  }
}
