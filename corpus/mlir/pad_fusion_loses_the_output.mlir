// target: mlir-opt:test-linalg-pad-fusion
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 0 : i32
// input: dense<1> : tensor<1x1xi32>
// expect: dense<[[0], [1]]> : tensor<2x1xi32>
// observed: dense<0> : tensor<2x1xi32>
// why: A generic op that reads its output is made to write into the padded tensor, and reads the padding.
module {
  func.func @main(%arg0: i32, %arg1: tensor<1x1xi32>) -> tensor<2x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%arg2: i32):
      linalg.yield %arg2 : i32
    } -> tensor<1x1xi32>
    %1 = tensor.pad %0 low[1, 0] high[0, 0] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg0 : i32
    } : tensor<1x1xi32> to tensor<2x1xi32>
    return %1 : tensor<2x1xi32>
  }
}
