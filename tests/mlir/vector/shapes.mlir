// input: dense<[[1], [2]]> : vector<2x1xi32>
// expect: dense<[[[1, 1], [2, 2]]]> : vector<1x2x2xi32>
// expect: dense<[1, 1, 2, 2]> : vector<4xi32>
// expect: dense<[[[1], [2]], [[1], [2]]]> : vector<2x2x1xi32>
func.func @main(%v: vector<2x1xi32>) -> (vector<1x2x2xi32>, vector<4xi32>, vector<2x2x1xi32>) {
  %b = vector.broadcast %v : vector<2x1xi32> to vector<1x2x2xi32>
  %s = vector.shape_cast %b : vector<1x2x2xi32> to vector<4xi32>
  %t = vector.transpose %b, [2, 1, 0] : vector<1x2x2xi32> to vector<2x2x1xi32>
  return %b, %s, %t : vector<1x2x2xi32>, vector<4xi32>, vector<2x2x1xi32>
}

// -----
// The little end comes first, even where one width does not divide the other.
// input: dense<[1, 2, 3, 4, 5, 6]> : vector<6xi8>
// expect: dense<[513, 1027, 1541]> : vector<3xi16>
// expect: dense<[197121, 394500]> : vector<2xi24>
func.func @main(%v: vector<6xi8>) -> (vector<3xi16>, vector<2xi24>) {
  %a = vector.bitcast %v : vector<6xi8> to vector<3xi16>
  %b = vector.bitcast %a : vector<3xi16> to vector<2xi24>
  return %a, %b : vector<3xi16>, vector<2xi24>
}

// -----
// input: dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
// input: dense<[[5, 6]]> : vector<1x2xi8>
// expect: dense<[[5, 6], [1, 2]]> : vector<2x2xi8>
// expect: dense<[[1, 5, 2, 6], [3, 1, 4, 2]]> : vector<2x4xi8>
// expect: dense<[[1], [3]]> : vector<2x1xi8>
// expect: dense<[[2], [4]]> : vector<2x1xi8>
// has: vector.shuffle %arg0, %arg1 [2, 0] : vector<2x2xi8>, vector<1x2xi8>
func.func @main(%a: vector<2x2xi8>, %b: vector<1x2xi8>) -> (vector<2x2xi8>, vector<2x4xi8>, vector<2x1xi8>, vector<2x1xi8>) {
  %s = vector.shuffle %a, %b [2, 0] : vector<2x2xi8>, vector<1x2xi8>
  %i = vector.interleave %a, %s : vector<2x2xi8> -> vector<2x4xi8>
  %even, %odd = vector.deinterleave %a : vector<2x2xi8> -> vector<2x1xi8>
  return %s, %i, %even, %odd : vector<2x2xi8>, vector<2x4xi8>, vector<2x1xi8>, vector<2x1xi8>
}

// -----
// Only the lane that the mask leaves out is poison.
// input: dense<[1, 2]> : vector<2xi8>
// observed: dense<[2, 99]> : vector<2xi8>
// verdict: agree
// sharpness: 0.5
func.func @main(%a: vector<2xi8>) -> vector<2xi8> {
  %s = vector.shuffle %a, %a [3, -1] : vector<2xi8>, vector<2xi8>
  return %s : vector<2xi8>
}

// -----
// input: dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : vector<3x3xi8>
// input: dense<[-1, -2]> : vector<2xi8>
// expect: dense<[[4, 5, 6], [7, 8, 9]]> : vector<2x3xi8>
// expect: dense<[[2], [5]]> : vector<2x1xi8>
// expect: dense<[[1, 2, 3], [4, 5, 6], [7, -1, -2]]> : vector<3x3xi8>
// has: {offsets = [2, 1], strides = [1]} : vector<2xi8> into vector<3x3xi8>
func.func @main(%a: vector<3x3xi8>, %b: vector<2xi8>) -> (vector<2x3xi8>, vector<2x1xi8>, vector<3x3xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x3xi8> to vector<2x3xi8>
  %1 = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<3x3xi8> to vector<2x1xi8>
  %2 = vector.insert_strided_slice %b, %a {offsets = [2, 1], strides = [1]} : vector<2xi8> into vector<3x3xi8>
  return %0, %1, %2 : vector<2x3xi8>, vector<2x1xi8>, vector<3x3xi8>
}

// -----
// error: has a slice that is out of range in dimension 0
func.func @main(%a: vector<3xi8>, %b: vector<2xi8>) -> vector<3xi8> {
  %0 = vector.insert_strided_slice %b, %a {offsets = [2], strides = [1]} : vector<2xi8> into vector<3xi8>
  return %0 : vector<3xi8>
}

// -----
// error: cannot broadcast vector<2xi8> to vector<2x3xi8>
func.func @main(%a: vector<2xi8>) -> vector<2x3xi8> {
  %0 = vector.broadcast %a : vector<2xi8> to vector<2x3xi8>
  return %0 : vector<2x3xi8>
}
