// target: mlir-opt:builtin.module(func.func(affine-loop-tile{tile-size=2}))
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 100 : i32
// expect: 102 : i32
// observed: 101 : i32
// why: A nest whose dependence has the exact distance (1, -1) is tiled, so a cell is read before the iteration that updates it.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/pull/196972
module {
  func.func @main(%x: i32) -> i32 {
    %one = arith.constant 1 : i32
    %g = memref.alloc() : memref<3x5xi32>
    linalg.fill ins(%x : i32) outs(%g : memref<3x5xi32>)
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 4 {
        %v = affine.load %g[%i, %j + 1] : memref<3x5xi32>
        %w = arith.addi %v, %one : i32
        affine.store %w, %g[%i + 1, %j] : memref<3x5xi32>
      }
    }
    %r = affine.load %g[2, 1] : memref<3x5xi32>
    func.return %r : i32
  }
}
