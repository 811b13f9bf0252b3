// target: mlir-opt:builtin.module(func.func(linalg-specialize-generic-ops))
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; op, flag or pass absent in LLVM 16.0.6
// verdict: miscompile
// input: dense<[[-1, 2]]> : tensor<1x2xi8>
// input: dense<[[3], [4]]> : tensor<2x1xi8>
// expect: dense<773> : tensor<1x1xi32>
// observed: dense<5> : tensor<1x1xi32>
// why: A generic contraction that zero-extends its operands is replaced by a linalg.matmul that sign-extends them.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/issues/174517
module {
  func.func @main(%a: tensor<1x2xi8>, %b: tensor<2x1xi8>) -> tensor<1x1xi32> {
    %z = arith.constant dense<0> : tensor<1x1xi32>
    %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%z : tensor<1x1xi32>) {
    ^bb0(%p: i8, %q: i8, %acc: i32):
      %pw = arith.extui %p : i8 to i32
      %qw = arith.extui %q : i8 to i32
      %m = arith.muli %pw, %qw : i32
      %s = arith.addi %acc, %m : i32
      linalg.yield %s : i32
    } -> tensor<1x1xi32>
    func.return %r : tensor<1x1xi32>
  }
}
