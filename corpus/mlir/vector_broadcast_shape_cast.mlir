// target: mlir-opt:builtin.module(canonicalize)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<[[1], [2]]> : tensor<2x1xi32>
// expect: dense<[[[1], [1]], [[2], [2]]]> : tensor<2x2x1xi32>
// observed: dense<[[[1], [2]], [[1], [2]]]> : tensor<2x2x1xi32>
// why: A broadcast that stretches the last dimension, followed by a shape cast, is folded to a broadcast that repeats along another dimension.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/pull/190230
module {
  func.func @main(%t: tensor<2x1xi32>) -> tensor<2x2x1xi32> {
    %c0 = arith.constant 0 : index
    %pad = arith.constant 0 : i32
    %init = arith.constant dense<0> : tensor<2x2x1xi32>
    %v = vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, true]} : tensor<2x1xi32>, vector<2x1xi32>
    %b = vector.broadcast %v : vector<2x1xi32> to vector<2x2xi32>
    %s = vector.shape_cast %b : vector<2x2xi32> to vector<2x2x1xi32>
    %r = vector.transfer_write %s, %init[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<2x2x1xi32>, tensor<2x2x1xi32>
    func.return %r : tensor<2x2x1xi32>
  }
}
