FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && apt-get install -y pkg-config libxxhash-dev libjansson-dev libminizip-dev \
    libprotobuf-c-dev protobuf-c-compiler libtcc-dev
COPY . $SRC/misfold
WORKDIR $SRC/misfold
# The image runs $SRC/build.sh, and the script finds the checkout from where it lies itself.
RUN echo 'exec "$SRC/misfold/.clusterfuzzlite/build.sh"' >$SRC/build.sh
