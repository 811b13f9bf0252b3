// Types with rows are compared by their parameters, and printed as MLIR prints them.
// has: tensor<2x!quant.uniform<u8:f32:0, {5.000000e-01:3,2.000000e+00}>>
// has: tensor<?x!tf_type.resource<tensor<2xf32>>, #stablehlo.bounds<4>>
func.func @main(%a: tensor<2x!quant.uniform<ui8<0:255>:f32:0, {0.5:3, 2.0:0}>>,
                %b: tensor<?x!tf_type.resource< tensor<2 x f32> >, #stablehlo.bounds< 4 >>)
    -> tensor<2x!quant.uniform<u8:f32:0, {5.0e-1:3, 2.0}>> {
  return %a : tensor<2x!quant.uniform<u8:f32:0, {5.0e-1:3, 2.0}>>
}
// -----
// has: !quant.uniform<i4<-7:7>:f16:{0:1,1:2}, {{1.000000e+00:1},{2.000000e+00}}>
// has: vector<2x[4]xi128>, memref<*xf32, 3>, memref<2xvector<2xf32>, strided<[2]>, "far">
// has: memref<9223372036854775807x?xcomplex<i8>>, !mine.thing<a b>) attributes {shapes = [#tf_type.shape<0x?>, #tf_type.shape<*>]}
func.func private @main(!quant.uniform<i4<-7:7>:f16:{0:1, 1:2}, {{1.0:1}, {2.0}}>,
    vector<2 x [4] x i128>, memref<* x f32, 3 : i64>, memref<2 x vector<2 x f32>, strided<[2]>, "far">,
    memref<9223372036854775807x?xcomplex<i8>>, !mine.thing<a b>)
    attributes {shapes = [#tf_type.shape<0 x ?>, #tf_type.shape<*>]}
// -----
// error: the storage cannot have this range
func.func private @main(!quant.uniform<i8<-200:7>:f32, 1.0>)
// -----
// error: a vector needs a static shape
func.func private @main(vector<?xf32>)
// -----
// has: affine_map<(d0, d1)[s0] -> (-d1 + 2, d0 - d1 * 2 - 3, (d0 + s0) floordiv 4 - (d1 + 1), d0 - (d1 mod 3) * 2)>
// has: affine_set<(d0)[s0] : (s0 - d0 >= 0, d0 - 1 == 0)>
func.func private @main() attributes {
  map = affine_map<(i, j)[n] -> (2 - j, i + -2 * j + -3, ((i + n) floordiv 4) - (j + 1), i - j mod 3 * 2)>,
  set = affine_set<(i)[n] : (i <= n, i == 1)>}
// -----
// Maps are compared by structure, whatever their names.
// has: memref<4xf32, affine_map<(d0) -> (d0 * 2)>>
func.func @main(%a: memref<4xf32, affine_map<(i) -> (2 * i)>>) -> memref<4xf32, affine_map<(x) -> ((x) * 2)>> {
  return %a : memref<4xf32, affine_map<(d0) -> (d0 * 2)>>
}
