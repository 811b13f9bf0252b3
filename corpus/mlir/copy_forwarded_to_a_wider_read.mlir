// target: mlir-opt:one-shot-bufferize,transform-interpreter{entry-point=misfold.vectorize_all}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// input: dense<0> : tensor<2x1x1xi32>
// expect: dense<0> : tensor<2x1x1xi32>
// observed: dense<0> : tensor<2x1x1xi32>
// why: A read of a whole buffer is forwarded to the source of a copy into part of it.
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<2x1x1xi32>) -> tensor<2x1x1xi32> {
    %0 = tensor.insert_slice %arg0 into %arg1[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<2x1x1xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<2x1x1xi32>) outs(%0 : tensor<2x1x1xi32>) {
    ^bb0(%arg2: i32, %arg3: i32):
      %2 = arith.muli %arg3, %arg2 : i32
      linalg.yield %2 : i32
    } -> tensor<2x1x1xi32>
    return %1 : tensor<2x1x1xi32>
  }
}
