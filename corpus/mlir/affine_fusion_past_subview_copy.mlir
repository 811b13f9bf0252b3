// target: mlir-opt:builtin.module(func.func(affine-loop-fusion))
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 40 : i32
// expect: 80 : i32
// observed: 4 : i32
// why: A loop that fills a buffer is fused into its consumer, past a copy into a subview of that buffer, so the copied values are lost.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/issues/218696
module {
  func.func @main(%x: i32) -> i32 {
    %two = arith.constant 2 : i32
    %patch = memref.alloc() : memref<2xi32>
    %row = memref.alloc() : memref<5xi32>
    %out = memref.alloc() : memref<5xi32>
    affine.store %x, %patch[0] : memref<2xi32>
    affine.store %x, %patch[1] : memref<2xi32>
    %mid = memref.subview %row[2] [2] [1] : memref<5xi32> to memref<2xi32, strided<[1], offset: 2>>
    affine.for %i = 0 to 5 {
      affine.store %two, %row[%i] : memref<5xi32>
    }
    memref.copy %patch, %mid : memref<2xi32> to memref<2xi32, strided<[1], offset: 2>>
    affine.for %i = 0 to 5 {
      %v = affine.load %row[%i] : memref<5xi32>
      %w = arith.muli %v, %two : i32
      affine.store %w, %out[%i] : memref<5xi32>
    }
    %r = affine.load %out[3] : memref<5xi32>
    func.return %r : i32
  }
}
