/* Composites one layer with cairo, as main.go does with podsim's painter.
 *
 * usage: cairo WIDTH HEIGHT RADIANS SCALE OPACITY FRAMES < layer.rgba
 * Prints the CPU seconds that the frames took, then writes the picture that one
 * frame makes of a black background. */
#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
  if (argc != 7) return 2;
  int width = atoi(argv[1]), height = atoi(argv[2]), frames = atoi(argv[6]);
  double radians = atof(argv[3]), scale = atof(argv[4]), opacity = atof(argv[5]);
  size_t pixels = (size_t)width * height;

  /* Cairo calls the first byte blue, but it treats the three colours alike. */
  cairo_surface_t *layer = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  if (fread(cairo_image_surface_get_data(layer), 4, pixels, stdin) != pixels) return 1;
  cairo_surface_mark_dirty(layer);

  cairo_t *cr = cairo_create(picture), *black = cairo_create(picture);
  cairo_translate(cr, width / 2.0, height / 2.0);
  cairo_rotate(cr, radians);
  cairo_scale(cr, scale, scale);
  cairo_set_source_surface(cr, layer, -width / 2.0, -height / 2.0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);

  cairo_paint(black);
  double start = cpu_seconds();
  for (int i = 0; i < frames; i++) cairo_paint_with_alpha(cr, opacity);
  printf("%.9f\n", cpu_seconds() - start);

  cairo_paint(black);
  cairo_paint_with_alpha(cr, opacity);
  cairo_surface_flush(picture);
  return fwrite(cairo_image_surface_get_data(picture), 4, pixels, stdout) != pixels;
}
