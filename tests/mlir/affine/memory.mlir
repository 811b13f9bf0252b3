// Iterations may share what they only read, and one loop may write what the last has read.
// input: [[1, 2, 3], [4, 5, 6]]
// expect: dense<[[5, 6, 7], [4, 5, 6]]> : tensor<2x3xi32>
// expect: 24 : i32
// expect: 1260 : i32
func.func @main(%m: memref<2x3xi32>) -> (memref<2x3xi32>, i32, i32) {
  %c3 = arith.constant 3 : index
  affine.parallel (%j) = (0) to (3) {
    %v = affine.load %m[0, %j] : memref<2x3xi32>
    %four = affine.load %m[1, 0] : memref<2x3xi32>
    %w = arith.addi %v, %four : i32
    affine.store %w, %m[0, %j] : memref<2x3xi32>
  }
  %r:2 = affine.parallel (%i, %j) = (0, max(0, 1)) to (2, min(symbol(%c3), 9)) reduce ("addi", "muli") -> (i32, i32) {
    %v = affine.load %m[%i, %j] : memref<2x3xi32>
    affine.yield %v, %v : i32, i32
  }
  return %m, %r#0, %r#1 : memref<2x3xi32>, i32, i32
}

// -----
// With no iteration, a reduction gives its identity.
// expect: 0xFF800000 : f32
// expect: -1 : i8
func.func @main() -> (f32, i8) {
  %x = arith.constant 1.0 : f32
  %n = arith.constant 1 : i8
  %r:2 = affine.parallel (%i) = (2) to (2) reduce ("maximumf", "andi") -> (f32, i8) {
    affine.yield %x, %n : f32, i8
  }
  return %r#0, %r#1 : f32, i8
}

// -----
// A sum may be taken in any order, even under the strict latitude.
// input: [1.0e8, 1.0, -1.0e8]
// latitude: strict
// observed: 1.0 : f32
// observed: 3.0 : f32
// verdict: agree
func.func @main(%m: memref<3xf32>) -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %r:2 = affine.parallel (%i) = (0) to (3) reduce ("addf", "addf") -> (f32, f32) {
    %v = affine.load %m[%i] : memref<3xf32>
    affine.yield %v, %one : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// -----
// Atomic sums commute, and assignments do not.
// input: [10, 0]
// observed: dense<[13, 77]> : tensor<2xi32>
// verdict: agree
// sharpness: 0.50
func.func @main(%m: memref<2xi32>) -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.parallel (%i) = (0) to (3) {
    %v = arith.index_cast %i : index to i32
    %0 = memref.atomic_rmw addi %v, %m[%c0] : (i32, memref<2xi32>) -> i32
    %1 = memref.atomic_rmw assign %v, %m[%c1] : (i32, memref<2xi32>) -> i32
  }
  return %m : memref<2xi32>
}

// -----
// input: [[1, 2, 3], [4, 5, 6]]
// input: 1 : index
// expect: dense<[[5, 6, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[3, 4]> : tensor<2xi32>
func.func @main(%m: memref<2x3xi32>, %i: index) -> (memref<2x3xi32>, memref<2xi32, 2>) {
  %c2 = arith.constant 2 : index
  affine.prefetch %m[%i + 9, 0], read, locality<0>, data : memref<2x3xi32>
  %v = affine.vector_load %m[%i, symbol(%i)] : memref<2x3xi32>, vector<2xi32>
  affine.vector_store %v, %m[%i - 1, 0] : memref<2x3xi32>, vector<2xi32>
  %fast = memref.alloc() : memref<2xi32, 2>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %m[0, %i * 2], %fast[0], %tag[0], %c2 : memref<2x3xi32>, memref<2xi32, 2>, memref<1xi32>
  affine.dma_wait %tag[0], %c2 : memref<1xi32>
  return %m, %fast : memref<2x3xi32>, memref<2xi32, 2>
}

// -----
// input: dense<1> : tensor<i8>
// input: dense<2> : tensor<i8>
// input: 0 : index
// expect: dense<2> : tensor<i8>
func.func @main(%a: memref<i8>, %b: memref<i8>, %n: index) -> memref<i8> {
  %r = affine.if affine_set<(i) : (i - 1 >= 0)>(%n) -> memref<i8> {
    affine.yield %a : memref<i8>
  } else {
    affine.yield %b : memref<i8>
  }
  return %r : memref<i8>
}
