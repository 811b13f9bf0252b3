// target: mlir-opt:builtin.module(func.func(affine-loop-coalescing))
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: 1 : i32
// expect: 1234321 : i32
// observed: 1771561 : i32
// why: Coalescing treats the outer loop's carried value as the inner loop's, although the inner body reads both.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/issues/216289
module {
  func.func @main(%x: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %ten = arith.constant 10 : i32
    %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%base = %x) -> (i32) {
      %t = scf.for %j = %c0 to %c3 step %c1 iter_args(%cur = %base) -> (i32) {
        %m = arith.muli %cur, %ten : i32
        %n = arith.addi %m, %base : i32
        scf.yield %n : i32
      }
      scf.yield %t : i32
    }
    func.return %r : i32
  }
}
