// Each shape is worked out from 7 and 2, and is seen as the length of a result.
// input: dense<0> : tensor<7xi8>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<1> : tensor<9xi8>
// expect: dense<1> : tensor<5xi8>
// expect: dense<1> : tensor<14xi8>
// expect: dense<1> : tensor<7xi8>
// expect: dense<1> : tensor<2xi8>
// expect: dense<1> : tensor<3xi8>
// expect: dense<1> : tensor<4xi8>
// expect: dense<1> : tensor<1xi8>
// expect: dense<1> : tensor<128xi8>
// expect: dense<1> : tensor<2xi8>
// expect: dense<1> : tensor<3xi8>
// expect: dense<1> : tensor<2xi8>
func.func @main(%x: tensor<?xi8>, %one: tensor<1xi8>) -> (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) {
  %a = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s0 = tosa.add_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s1 = tosa.sub_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s2 = tosa.mul_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s3 = tosa.max_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s4 = tosa.min_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s5 = tosa.div_floor_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s6 = tosa.div_ceil_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s7 = tosa.mod_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s8 = tosa.exp2_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  %s9 = tosa.log2_floor_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  %s10 = tosa.log2_ceil_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  %both = tosa.concat_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %k = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s11 = tosa.slice_shape %both, %k, %k : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %r0 = tosa.tile %one, %s0 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r1 = tosa.tile %one, %s1 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r2 = tosa.tile %one, %s2 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r3 = tosa.tile %one, %s3 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r4 = tosa.tile %one, %s4 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r5 = tosa.tile %one, %s5 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r6 = tosa.tile %one, %s6 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r7 = tosa.tile %one, %s7 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r8 = tosa.tile %one, %s8 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r9 = tosa.tile %one, %s9 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r10 = tosa.tile %one, %s10 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %r11 = tosa.tile %one, %s11 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>
}
