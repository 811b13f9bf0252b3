// target: mlir-opt:func.func(lower-vector-mask)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1xindex>
// input: 1 : index
// input: dense<false> : tensor<1xi1>
// input: dense<0> : tensor<1xindex>
// expect: dense<1> : tensor<1xindex>
// observed: dense<0> : tensor<1xindex>
// why: A write of what was read from all of a tensor is folded to that tensor, although the read has a mask.
module {
  func.func @main(%arg0: tensor<1xindex>, %arg1: index, %arg2: vector<1xi1>, %arg3: tensor<1xindex>) -> tensor<1xindex> {
    %0 = arith.constant 0 : index
    %1 = vector.mask %arg2 { vector.transfer_read %arg0[%0], %arg1 : tensor<1xindex>, vector<1xindex> } : vector<1xi1> -> vector<1xindex>
    %3 = vector.transfer_write %1, %arg3[%0] : vector<1xindex>, tensor<1xindex>
    return %3 : tensor<1xindex>
  }
}
