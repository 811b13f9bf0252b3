// input: dense<[-1, 3, 6]> : vector<3xi8>
// input: 2 : i8
// expect: dense<[10, -36, 2, -1, -6, -1, 6, 2, -1]> : vector<9xi8>
!v = vector<3xi8>
func.func @main(%v: !v, %x: i8) -> vector<9xi8> {
  %0 = vector.reduction <add>, %v, %x : !v into i8
  %1 = vector.reduction <mul>, %v, %x : !v into i8
  %2 = vector.reduction <and>, %v : !v into i8
  %3 = vector.reduction <or>, %v : !v into i8
  %4 = vector.reduction <xor>, %v : !v into i8
  %5 = vector.reduction <minsi>, %v : !v into i8
  %6 = vector.reduction <maxsi>, %v : !v into i8
  %7 = vector.reduction <minui>, %v, %x : !v into i8
  %8 = vector.reduction <maxui>, %v : !v into i8
  %r = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : vector<9xi8>
  return %r : vector<9xi8>
}

// -----
// As a signed number, true is -1.
// input: dense<[true, false, true]> : vector<3xi1>
// expect: dense<[false, true, false, false, true]> : vector<5xi1>
!v = vector<3xi1>
func.func @main(%v: !v) -> vector<5xi1> {
  %0 = vector.reduction <add>, %v : !v into i1
  %1 = vector.reduction <minsi>, %v : !v into i1
  %2 = vector.reduction <maxsi>, %v : !v into i1
  %3 = vector.reduction <minui>, %v : !v into i1
  %4 = vector.reduction <maxui>, %v : !v into i1
  %r = vector.from_elements %0, %1, %2, %3, %4 : vector<5xi1>
  return %r : vector<5xi1>
}

// -----
// input: dense<[1.0, 0x7FC00000, 3.0]> : vector<3xf32>
// expect: dense<[1.0, 3.0, 0x7FC00000, 0x7FC00000, 0x7FC00000]> : vector<5xf32>
!v = vector<3xf32>
func.func @main(%v: !v) -> vector<5xf32> {
  %0 = vector.reduction <minnumf>, %v : !v into f32
  %1 = vector.reduction <maxnumf>, %v : !v into f32
  %2 = vector.reduction <minimumf>, %v : !v into f32
  %3 = vector.reduction <maximumf>, %v : !v into f32
  %4 = vector.reduction <maxf>, %v : !v into f32
  %r = vector.from_elements %0, %1, %2, %3, %4 : vector<5xf32>
  return %r : vector<5xf32>
}

// -----
// A sum may be regrouped, even under strict.
// latitude: strict
// input: dense<[16777216.0, 1.0, 1.0]> : vector<3xf32>
// expect: 16777216.0 : f32
// observed: 16777218.0 : f32
// verdict: agree
func.func @main(%v: vector<3xf32>) -> f32 {
  %0 = vector.reduction <add>, %v : vector<3xf32> into f32
  return %0 : f32
}

// -----
// input: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
// input: dense<[10, 20]> : vector<2xi32>
// expect: dense<[16, 35]> : vector<2xi32>
// expect: dense<[[1, 3, 6], [4, 9, 15]]> : vector<2x3xi32>
// expect: dense<[6, 15]> : vector<2xi32>
// expect: dense<[[10, 11, 13], [20, 24, 29]]> : vector<2x3xi32>
// expect: dense<[13, 29]> : vector<2xi32>
// has: vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<2x3xi32> to vector<2xi32>
!m = vector<2x3xi32>
!v = vector<2xi32>
func.func @main(%m: !m, %v: !v) -> (!v, !m, !v, !m, !v) {
  %0 = vector.multi_reduction <add>, %m, %v [1] : !m to !v
  %1:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : !m, !v
  %2:2 = vector.scan <add>, %m, %v {inclusive = false, reduction_dim = 1} : !m, !v
  return %0, %1#0, %1#1, %2#0, %2#1 : !v, !m, !v, !m, !v
}

// -----
// Factors are extended with their signs. A mask covers the loops.
// input: dense<[[-1, 2], [3, 4]]> : vector<2x2xi8>
// input: dense<[[100, 1], [100, 2]]> : vector<2x2xi8>
// input: dense<[[1, 1], [1, 1]]> : vector<2x2xi32>
// expect: dense<[[101, 701], [4, 12]]> : vector<2x2xi32>
// expect: dense<[[200, 400], [4, 8]]> : vector<2x2xi32>
// expect: dense<[[-99, 1], [0, 1]]> : vector<2x2xi32>
// has: iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %arg0
#maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]
#sum = {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "reduction"]}
#most = {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>}
!a = vector<2x2xi8>
!c = vector<2x2xi32>
func.func @main(%a: !a, %b: !a, %c: !c) -> (!c, !c, !c) {
  %0 = vector.contract #sum %a, %b, %c : !a, !a into !c
  %1 = vector.contract #most %a, %b, %c : !a, !a into !c
  %m = vector.constant_mask [1, 2, 1] : vector<2x2x2xi1>
  %2 = vector.mask %m { vector.contract #sum %a, %b, %c : !a, !a into !c } : vector<2x2x2xi1> -> !c
  return %0, %1, %2 : !c, !c, !c
}

// -----
// input: dense<[1.0, 2.0]> : vector<2xf32>
// input: dense<[3.0, -4.0]> : vector<2xf32>
// expect: dense<[[3.0, -4.0], [6.0, -8.0]]> : vector<2x2xf32>
// expect: dense<[[9.0, 16.0], [36.0, 64.0]]> : vector<2x2xf32>
!v = vector<2xf32>
func.func @main(%a: !v, %b: !v) -> (vector<2x2xf32>, vector<2x2xf32>) {
  %0 = vector.outerproduct %a, %b : !v, !v
  %1 = vector.outerproduct %a, %b, %0 {kind = #vector.kind<mul>} : !v, !v
  return %0, %1 : vector<2x2xf32>, vector<2x2xf32>
}

// -----
// error: cannot combine these elements by 'xor'
func.func @main(%v: vector<3xf32>) -> f32 {
  %0 = vector.reduction <xor>, %v : vector<3xf32> into f32
  return %0 : f32
}

// -----
// input: dense<[1.0, 0x7FC00000]> : vector<2xf32>
// sharpness: 0
// has: %arg0 fastmath<nnan> : vector<2xf32> into f32
func.func @main(%v: vector<2xf32>) -> f32 {
  %0 = vector.reduction <maxnumf>, %v fastmath<nnan> : vector<2xf32> into f32
  return %0 : f32
}
