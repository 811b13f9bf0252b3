// target: mlir-opt:transform-interpreter{entry-point=misfold.patterns.vector.split_transfer_full_partial}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x1xindex>
// input: dense<false> : tensor<1x1xi1>
// input: 0 : index
// input: 0 : index
// input: 0 : index
// why: Splitting a transfer into a full and a partial one takes its tensor for a buffer, and crashes.
module {
  func.func @main(%arg0: tensor<1x1xindex>, %arg1: vector<1x1xi1>, %arg2: index, %arg3: index, %arg4: index) -> vector<1x1xindex> {
    %0 = vector.mask %arg1 { vector.transfer_read %arg0[%arg2, %arg3], %arg4 : tensor<1x1xindex>, vector<1x1xindex> } : vector<1x1xi1> -> vector<1x1xindex>
    return %0 : vector<1x1xindex>
  }
}
