// target: mlir-opt:builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 9 : i32
// expect: 0 : i32
// observed: 9 : i32
// why: A loop of five iterations becomes two unmasked steps of four lanes, which overwrite cells that the loop never touched.
// origin: The case is the report's.
// report: https://github.com/llvm/llvm-project/issues/218120
module {
  func.func @main(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %buf = memref.alloc() : memref<12xi32>
    linalg.fill ins(%zero : i32) outs(%buf : memref<12xi32>)
    affine.for %i = 0 to 5 {
      affine.store %x, %buf[%i] : memref<12xi32>
    }
    %r = affine.load %buf[6] : memref<12xi32>
    func.return %r : i32
  }
}
