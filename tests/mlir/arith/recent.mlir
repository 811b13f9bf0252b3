// What came after MLIR 22.
// input: 5
// expect: 5 : i32
// expect: 5.0 : f32
// expect: 5 : index
// expect: 5.0 : bf16
// expect: -1 : i8
// expect: true
// has: arith.extui %arg0 nneg : i8 to i32
func.func @main(%x: i8) -> (i32, f32, index, bf16, i8, i1) {
  %0 = arith.extui %x nneg : i8 to i32
  %1 = arith.uitofp %x nneg : i8 to f32
  %2 = arith.index_castui %x nneg : i8 to index
  %h = arith.truncf %1 : f32 to f16
  %3 = arith.convertf %h : f16 to bf16
  %six = arith.constant 6 : i8
  %4:2 = arith.subui_extended %x, %six : i8, i1
  return %0, %1, %2, %3, %4#0, %4#1 : i32, f32, index, bf16, i8, i1
}

// -----
// A broken nneg gives poison, in that element alone.
// input: [-1, 1]
// observed: [7, 1]
// observed: [7.0, 1.0]
// verdict: agree
// sharpness: 0.5
func.func @main(%x: tensor<2xi8>) -> (tensor<2xi32>, tensor<2xf32>) {
  %0 = arith.extui %x nneg : tensor<2xi8> to tensor<2xi32>
  %1 = arith.uitofp %x nneg : tensor<2xi8> to tensor<2xf32>
  return %0, %1 : tensor<2xi32>, tensor<2xf32>
}

// -----
// input: 1.0
// error: unsupported unless it rounds to the nearest even
func.func @main(%x: f32) -> f32 {
  %0 = arith.addf %x, %x upward fastmath<nnan> : f32
  return %0 : f32
}

// -----
// An op's own attributes have left its dictionary.
// has: memref.alloc() {alignment = 64 : i64}
// has: <{arg_attrs = [{a.b}], callee = @main, no_inline}> {x}
func.func @main(%x: f32) {
  %0 = memref.alloc() alignment(64) : memref<f32>
  %1 = memref.load %0[] alignment(4) nontemporal(true) : memref<f32>
  %2 = math.isnan %1 fastmath<fast> : f32
  call @main(%1) <arg_attrs = [{a.b}], no_inline> {x} : (f32) -> ()
  return
}
