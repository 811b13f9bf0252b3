// Each kind of undefined behaviour in memory.
// input: [1, 2, 3, 4]
// error: uses a buffer that has been freed
func.func @main(%m: memref<4xi8>) {
  %s = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
  memref.dealloc %m : memref<4xi8>
  %v = affine.load %s[0] : memref<2xi8, strided<[1], offset: 1>>
  return
}

// -----
// input: [1, 2, 3, 4]
// error: uses a buffer that has been freed
func.func @main(%m: memref<4xi8>) {
  %r = memref.realloc %m : memref<4xi8> to memref<8xi8>
  %v = affine.load %m[0] : memref<4xi8>
  return
}

// -----
// input: [1, 2, 3, 4]
// error: frees a buffer that has been freed already
func.func @main(%m: memref<4xi8>) {
  %c = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.dealloc %m : memref<4xi8>
  memref.dealloc %c : memref<?xi8>
  return
}

// -----
// error: frees a buffer on the stack
func.func @main() {
  %m = memref.alloca() : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

// -----
// error: frees a buffer that is a global
memref.global @g : memref<i8> = uninitialized
func.func @main() {
  %m = memref.get_global @g : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

// -----
// error: writes to a constant
memref.global constant @g : memref<i8> = dense<1>
func.func @main() {
  %m = memref.get_global @g : memref<i8>
  %v = memref.load %m[] : memref<i8>
  memref.store %v, %m[] : memref<i8>
  return
}

// -----
// error: uses a buffer whose scope has ended
func.func @main() -> memref<i8> {
  %m = memref.alloca() : memref<i8>
  return %m : memref<i8>
}

// -----
// error: uses a buffer whose scope has ended
func.func @main() {
  %m = memref.alloca_scope -> memref<i8> {
    %a = memref.alloca() : memref<i8>
    memref.alloca_scope.return %a : memref<i8>
  }
  %v = memref.load %m[] : memref<i8>
  return
}

// -----
// The element is in the allocation, but not in the view.
// input: [1, 2, 3, 4]
// error: has the index 2, which is out of range
func.func @main(%m: memref<4xi8>) {
  %s = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
  %v = affine.load %s[2] : memref<2xi8, strided<[1], offset: 1>>
  return
}

// -----
// input: [1, 2, 3, 4]
// input: 3
// error: uses a view that 'memref.subview' took out of bounds
func.func @main(%m: memref<4xi8>, %i: index) {
  %s = memref.subview %m[%i] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  %v = affine.load %s[0] : memref<2xi8, strided<[1], offset: ?>>
  return
}

// -----
// input: [1, 2, 3, 4]
// error: uses a view that 'memref.view' took out of bounds
func.func @main(%m: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %w = memref.view %m[%c1][] : memref<4xi8> to memref<i32>
  %v = memref.load %w[] : memref<i32>
  return
}

// -----
// input: [1, 2, 3, 4]
// error: reaches outside its allocation
func.func @main(%m: memref<4xi8>) {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [5], strides: [1] : memref<4xi8> to memref<5xi8>
  %v = affine.load %r[4] : memref<5xi8>
  return
}

// -----
// input: [1, 2, 3, 4]
// error: took out of bounds
func.func @main(%m: memref<4xi8>) {
  %v = affine.vector_load %m[3] : memref<4xi8>, vector<2xi8>
  return
}

// -----
// input: [1, 2, 3, 4]
// input: 1
// error: casts a view with strides [1] and offset 1
func.func @main(%m: memref<4xi8>, %i: index) {
  %s = memref.subview %m[%i] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  %c = memref.cast %s : memref<2xi8, strided<[1], offset: ?>> to memref<2xi8>
  return
}

// -----
// input: dense<1> : tensor<4xi8>
// error: gives a view of shape [4] as memref<3xi8>
func.func @main(%m: memref<?xi8>) {
  %c = memref.cast %m : memref<?xi8> to memref<3xi8>
  return
}

// -----
// input: dense<1> : tensor<4xi8>
// input: dense<1> : tensor<2xi8>
// error: copies [4] to [2]
func.func @main(%m: memref<?xi8>, %n: memref<?xi8>) {
  memref.copy %m, %n : memref<?xi8> to memref<?xi8>
  return
}

// -----
// input: [1, 2, 3, 4]
// input: 1
// error: collapses dimensions that are not contiguous
func.func @main(%m: memref<4xi8>, %s: index) {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [%s, 1] : memref<4xi8> to memref<2x2xi8, strided<[?, 1]>>
  %c = memref.collapse_shape %r [[0, 1]] : memref<2x2xi8, strided<[?, 1]>> into memref<4xi8, strided<[1]>>
  return
}

// -----
// input: -1
// error: has a negative size
func.func @main(%n: index) {
  %m = memref.alloc(%n) : memref<?xi8>
  return
}

// -----
// error: has a condition that is poison
func.func @main() {
  %m = memref.alloc() : memref<i1>
  %c = memref.load %m[] : memref<i1>
  scf.if %c {
  }
  return
}

// -----
// input: [1, 2, 3, 4]
// error: it reads an element that another parallel iteration writes
func.func @main(%m: memref<4xi8>) {
  affine.parallel (%i) = (0) to (3) {
    %v = affine.load %m[%i] : memref<4xi8>
    affine.store %v, %m[%i + 1] : memref<4xi8>
  }
  return
}

// -----
// The last read is the iteration's own, but an earlier one is not.
// input: [1, 2, 3, 4]
// error: it writes an element that another parallel iteration reads
func.func @main(%m: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %v = memref.load %m[%c1] : memref<4xi8>
    memref.store %v, %m[%i] : memref<4xi8>
  }
  return
}

// -----
// The race is between iterations of the outer loop.
// input: [1, 2, 3, 4]
// error: it writes an element that another parallel iteration writes
func.func @main(%m: memref<4xi8>) {
  %v = affine.load %m[0] : memref<4xi8>
  scf.forall (%i) in (2) {
    scf.forall (%j) in (2) {
      %k = arith.addi %i, %j : index
      memref.store %v, %m[%k] : memref<4xi8>
    }
  }
  return
}

// -----
// input: [1, 2, 3, 4]
// error: it reads an element that another parallel iteration updates
func.func @main(%m: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (2) {
    %v = memref.load %m[%i] : memref<4xi8>
    %old = memref.atomic_rmw addi %v, %m[%c1] : (i8, memref<4xi8>) -> i8
  }
  return
}

// -----
// input: [1, 2, 3, 4]
// error: frees a buffer that another parallel iteration uses
func.func @main(%m: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (2) {
    %v = memref.load %m[%i] : memref<4xi8>
    %last = arith.cmpi eq, %i, %c1 : index
    scf.if %last {
      memref.dealloc %m : memref<4xi8>
    }
  }
  return
}

// -----
// input: [1, 2, 3, 4]
// error: has a race
func.func @main(%t: tensor<4xi8>) {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<4xi8> {
    %part = arith.constant dense<0> : tensor<2xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
    }
  }
  return
}
