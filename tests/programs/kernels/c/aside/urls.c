#include "mix.h"
#include "next.h"

char *strcpy();
int memcmp();
unsigned strlen();

enum { OK, BAD_SCHEME, BAD_HOST, BAD_PORT, BAD_ESCAPE };

/* The query is null if there is none. */
struct url {
    char *host, *path, *query;
    unsigned host_length, path_length, query_length, port;
};

static char *addresses[4] = {
    "http://www.example.com/index.html",
    "https://example.org:8443/my%20files/r%C3%A9sum%C3%A9?page=2",
    "ftp://files.example.net:2121/pub/dos/read%2Dme.txt",
    "gopher://example.com"
};

static struct scheme {
    char *name;
    int length;
    unsigned port;
} schemes[4] = { { "ftp", 3, 21 }, { "gopher", 6, 70 }, { "http", 4, 80 }, { "https", 5, 443 } };

/* Returns the first mark, or else the end. */
static char *find(text, end, mark)
register char *text, *end;
int mark;
{
    while (text < end && *text != mark)
        text++;
    return text;
}

static int read_port(text, end, result)
register char *text;
char *end;
unsigned *result;
{
    register unsigned port = 0;
    unsigned digit;

    for (; text < end; text++) {
        digit = *text - '0';
        if (digit > 9 || port > 6553 || (port == 6553 && digit > 5))
            return BAD_PORT;
        port = port * 10 + digit;
    }
    *result = port;
    return OK;
}

static int is_host_letter(c)
register int c;
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '-';
}

static int parse(text, end, url)
char *text, *end;
register struct url *url;
{
    register char *at;
    struct scheme *scheme;
    char *colon = find(text, end, ':');
    int error, length = colon - text;

    for (scheme = schemes; scheme < schemes + 4; scheme++)
        if (scheme->length == length && memcmp(scheme->name, text, length) == 0)
            break;
    if (scheme == schemes + 4 || end - colon < 3 || colon[1] != '/' || colon[2] != '/')
        return BAD_SCHEME;
    url->host = colon + 3;
    url->path = find(url->host, end, '/');
    colon = find(url->host, url->path, ':');
    if ((url->host_length = colon - url->host) == 0)
        return BAD_HOST;
    for (at = url->host; at < colon; at++)
        if (!is_host_letter(*at))
            return BAD_HOST;
    url->port = scheme->port;
    if (url->path - colon > 1 && (error = read_port(colon + 1, url->path, &url->port)) != OK)
        return error;
    at = find(url->path, end, '?');
    url->path_length = at - url->path;
    url->query = at < end ? at + 1 : (char *) 0;
    url->query_length = at < end ? end - url->query : 0;
    return OK;
}

static int hex_digit(c)
register int c;
{
    if (c >= '0' && c <= '9')
        return c - '0';
    c |= 'a' - 'A';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Returns the length, or -1 for a bad escape. */
static int decode(path, end, output)
register char *path;
char *end;
unsigned char *output;
{
    register int length = 0;
    int c, high, low;

    while (path < end) {
        if ((c = *path++) == '%') {
            if (end - path < 2 || (high = hex_digit(path[0])) < 0 || (low = hex_digit(path[1])) < 0)
                return -1;
            c = high * 16 + low;
            path += 2;
        }
        output[length++] = c;
    }
    return length;
}

static int digest(text, end, result)
char *text, *end;
unsigned *result;
{
    struct url url;
    unsigned char path[64];
    register unsigned sum;
    register int i;
    int error, length;

    if ((error = parse(text, end, &url)) != OK)
        return error;
    if ((length = decode(url.path, url.path + url.path_length, path)) < 0)
        return BAD_ESCAPE;
    sum = mix(url.port, url.host_length + url.query_length);
    for (i = 0; i < length; i++)
        sum = mix(sum, path[i]);
    *result = sum;
    return OK;
}

unsigned run(seed)
unsigned seed;
{
    char text[64];
    unsigned round, length, value, error, checksum = 0;

    for (round = 0; round < 300; round++) {
        strcpy(text, addresses[round % 4]);
        length = strlen(text);
        seed = next(seed);
        if (seed % 128 < length)
            text[seed % 128] = ' ' + (seed >> 11);
        error = digest(text, text + length, &value);
        checksum = mix(checksum, error == OK ? value : error);
    }
    return checksum;
}
