// Each iteration sees the shared output as it came in. What none inserts stays.
// input: dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>
// input: 4 : index
// expect: dense<[[1, 2], [6, 8], [5, 6], [14, 16]]> : tensor<4x2xi32>
// has: {mapping = [#gpu.thread<x>]}
func.func @main(%t: tensor<?x2xi32>, %n: index) -> tensor<?x2xi32> {
  %r = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<?x2xi32> {
    %row = tensor.extract_slice %o[%i, 0] [1, 2] [1, 1] : tensor<?x2xi32> to tensor<2xi32>
    %twice = arith.addi %row, %row : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %o[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<?x2xi32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<?x2xi32>
}

// -----
// MLIR 16's spelling. Each iteration has its own scratch buffer.
// input: [1, 2, 3]
// expect: dense<[1, 4, 9]> : tensor<3xi32>
func.func @main(%m: memref<3xi32>) -> memref<3xi32> {
  %c3 = arith.constant 3 : index
  scf.foreach_thread (%i) in (%c3) {
    %scratch = memref.alloc() : memref<i32>
    %v = memref.load %m[%i] : memref<3xi32>
    memref.store %v, %scratch[] : memref<i32>
    %w = memref.load %scratch[] : memref<i32>
    %square = arith.muli %v, %w : i32
    memref.store %square, %m[%i] : memref<3xi32>
    memref.dealloc %scratch : memref<i32>
  }
  return %m : memref<3xi32>
}
