FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 UNO13_HOST=0.0.0.0 UNO13_DATA_DIR=/data

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[oidc,push]' \
    && useradd --uid 1313 --create-home uno13 \
    && install --directory --owner uno13 --mode 700 /data

USER uno13
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["uno13", "serve"]
