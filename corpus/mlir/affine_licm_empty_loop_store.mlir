// target: mlir-opt:builtin.module(func.func(affine-loop-invariant-code-motion))
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 11 : i32
// expect: 11 : i32
// observed: 70 : i32
// why: A store is hoisted out of a loop that runs no iteration.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/issues/128273
module {
  func.func @main(%x: i32) -> i32 {
    %other = arith.constant 70 : i32
    %cell = memref.alloca() : memref<i32>
    affine.store %x, %cell[] : memref<i32>
    affine.for %i = 3 to 3 {
      affine.store %other, %cell[] : memref<i32>
    }
    %r = affine.load %cell[] : memref<i32>
    func.return %r : i32
  }
}
