// Ops that are read and printed in custom syntax, though not run.
// has: affine.for %arg4 = max affine_map<()[s0] -> (0, s0)>()[%arg1] to %arg1 step 2 {
// has: affine.load %arg0[(%arg4 + 1) floordiv 2, symbol(%arg1) - %arg4] : memref<?x8xf32>
// has: affine.prefetch %arg0[0, %arg4], write, locality<3>, instr : memref<?x8xf32>
// has: affine.dma_start %arg0[%arg4, 1], %arg0[0, 0], %arg3[], %arg1, %arg1, %arg1 : memref
// has: = (0, max(1, %arg1)) to (min(symbol(%arg1), 9), 8) step (1, 2) reduce ("maximumf") -> (f32)
func.func @main(%m: memref<?x8xf32>, %n: index, %v: vector<4xf32>, %tag: memref<i32>) {
  affine.for %i loc("a":1:1) = max affine_map<()[s0] -> (0, s0)>()[%n] to %n step 2 {
    %0 = affine.load %m[(%i + 1) floordiv 2, symbol(%n) - %i] : memref<?x8xf32>
    affine.store %0, %m[%i, %i] : memref<?x8xf32>
    affine.vector_store %v, %m[%i, 0] : memref<?x8xf32>, vector<4xf32>
    affine.prefetch %m[0, %i], write, locality<3>, instr : memref<?x8xf32>
    affine.dma_start %m[%i, 1], %m[0, 0], %tag[], %n, %n, %n : memref<?x8xf32>, memref<?x8xf32>, memref<i32>
    affine.dma_wait %tag[], %n : memref<i32>
  }
  %1 = affine.parallel (%i, %j) = (0, max(1, %n)) to (min(symbol(%n), 9), 8) step (1, 2) reduce ("maximumf") -> f32 {
    %2 = affine.load %m[%i, %j] : memref<?x8xf32>
    affine.yield %2 : f32
  }
  return
}

// -----
// error: must have a subscript for each of a memref's 2 dimensions
func.func @main(%m: memref<?x8xf32>) {
  %0 = affine.load %m[0] : memref<?x8xf32>
  return
}

// -----
// has: memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}
// has: memref.global @scratch : memref<2xi32> = uninitialized
// has: memref.subview %arg0[%arg1, 0] [2, %arg1] [1, 1] : memref<4x4xf32> to
// has: to offset: [0], sizes: [%arg1], strides: [1] :
// has: memref.transpose %arg0 (d0, d1) -> (d1, d0) :
// has: memref.atomic_rmw minnumf %arg2, %arg0[%arg1, %arg1] : (f32, memref<4x4xf32>) -> f32
// has: memref.dma_wait %arg0[%arg1, %arg1], %arg1 : memref<4x4xf32>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
memref.global @scratch : memref<2xi32> = uninitialized
func.func @main(%m: memref<4x4xf32>, %i: index, %x: f32, %nested: memref<memref<?xi8>>) {
  %0 = memref.subview %m[%i, 0] [2, %i] [1, 1] : memref<4x4xf32> to memref<2x?xf32, strided<[4, 1], offset: ?>>
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4x4xf32> to memref<?xf32>
  %2 = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  %3 = memref.atomic_rmw minnumf %x, %m[%i, %i] : (f32, memref<4x4xf32>) -> f32
  %4 = memref.load %nested[] : memref<memref<?xi8>>
  %5 = memref.realloc %4(%i) : memref<?xi8> to memref<?xi8>
  %6 = memref.assume_alignment %m, 16 : memref<4x4xf32>
  memref.assume_alignment %m, 16 : memref<4x4xf32>
  memref.alloca_scope {
    memref.dma_wait %m[%i, %i], %i : memref<4x4xf32>
  }
  return
}

// -----
// What the syntax cannot say is printed in generic form: a kind whose number depends on the version,
// a subscript that is no index, and a region that the op's name does not imply.
// has: "memref.atomic_rmw"
// has: "memref.prefetch"
// has: "linalg.copy"
func.func @main(%m: memref<f32>, %x: f32, %t: tensor<2xf32>) {
  %0 = "memref.atomic_rmw"(%x, %m) <{kind = 9 : i64}> : (f32, memref<f32>) -> f32
  "memref.prefetch"(%m, %x) <{isWrite = true, localityHint = 1 : i32, isDataCache = true}>
      : (memref<f32>, f32) -> ()
  %2 = "linalg.copy"(%t, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b : f32
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// has: scf.forall (%arg4, %arg5) in (4, %arg1) shared_outs(%arg6 = %arg0) -> (tensor<?x?xf32>) {
// has: scf.forall (%arg7) = (1) to (%arg1) step (2) {
// has: padding_value(%arg2 : f32) inner_dims_pos = [0] inner_tiles = [%arg1] into %arg0 :
// has: linalg.matmul ins(%arg3, %arg3 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg3 : memref<2x2xf32>)
func.func @main(%t: tensor<?x?xf32>, %n: index, %x: f32, %m: memref<2x2xf32>) {
  %0 = scf.forall (%i, %j) in (4, %n) shared_outs(%o = %t) -> tensor<?x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[%i, %j] [%n, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {}
  %1 = tensor.empty(%n) : tensor<?xf32>
  %2 = linalg.pack %1 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%n] into %t : tensor<?xf32> -> tensor<?x?xf32>
  %3 = linalg.softmax dimension(0) ins(%t : tensor<?x?xf32>) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.matmul ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)
  return
}

// -----
// Numbers that misfold does not compute on.
// has: arith.select %0, %arg0, %arg0 : vector<[4]xi1>, vector<[4]xi32>
// has: distinct[0]<42 : i8>
// has: call_indirect %arg2(%2) : (i128) -> f80
func.func @main(%v: vector<[4]xi32>, %x: i64, %f: (i128) -> f80) attributes {a = distinct[0]<42 : i8>} {
  %0 = arith.cmpi eq, %v, %v : vector<[4]xi32>
  %1 = arith.select %0, %v, %v : vector<[4]xi1>, vector<[4]xi32>
  %2 = arith.extsi %x : i64 to i128
  %3 = func.call_indirect %f(%2) : (i128) -> f80
  return
}

// -----
// In hexadecimal, tf32 takes three bytes, or four in MLIR 19.
// expect: dense<[1.0, 2.0]> : tensor<2xtf32>
// expect: dense<[1.0, 2.0]> : tensor<2xtf32>
// expect: dense<2.0> : tensor<2xtf32>
func.func @main() -> (tensor<2xtf32>, tensor<2xtf32>, tensor<2xtf32>) {
  %0 = arith.constant dense<"0x00FC01000002"> : tensor<2xtf32>
  %1 = arith.constant dense<"0x00FC010000000200"> : tensor<2xtf32>
  %2 = arith.constant dense<"0x000002"> : tensor<2xtf32>
  return %0, %1, %2 : tensor<2xtf32>, tensor<2xtf32>, tensor<2xtf32>
}

// -----
// A block that is never reached may use a value before it is defined.
// pipeline: canonicalize,cse
func.func @main(%t: tensor<i32>, %n: index) {
  %e = tensor.expand_shape %t [] output_shape [%n] : tensor<i32> into tensor<?xi32>
  return
^never:
  %one = arith.constant 1 : i64
  %0 = arith.addi %0, %one : i64
  cf.br ^never
}

// -----
// Spellings that mlir-opt reads but does not print.
// has: arith.cmpi eq, %arg0, %arg0 : tensor<*xi8>
func.func @main(%x: tensor<* x i8>) {
  %0 = arith.cmpi "eq", %x, %x : tensor<*xi8>
  return
}
