headers(stb stb_easy_font.h stb_image.h stb_image_write.h)
