// target: mlir-opt:scf-forall-to-for
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// why: An scf.forall with results is erased while they are still used.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: memref<1x1xi32>, %arg2: index, %arg3: index) -> tensor<1xi32> {
    %0 = scf.forall (%arg4) in (0) shared_outs(%arg5 = %arg0) -> (tensor<1xi32>) {
      %1 = memref.load %arg1[%arg3, %arg2] : memref<1x1xi32>
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<1xi32>
  }
}
